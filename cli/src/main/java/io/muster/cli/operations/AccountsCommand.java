package io.muster.cli.operations;

import io.muster.cli.Muster;
import io.muster.cli.Output;
import io.muster.cli.client.ServerReply;
import io.muster.cli.view.Phrases;
import io.muster.cli.view.Printer;
import io.muster.core.api.AccountStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "accounts",
        description = "Show the cloud accounts, and which of them work.",
        footerHeading = Muster.EXAMPLES,
        footer = "  muster accounts")
public final class AccountsCommand implements Callable<Integer> {
    @ParentCommand
    private Muster muster;

    @Mixin
    private Output output;

    record Json(List<ServerReply<AccountStatus>> accounts) {}

    @Override
    public Integer call() {
        List<ServerReply<AccountStatus>> accounts = muster.connect().accounts();
        if (output.isJson()) {
            output.standard().json(new Json(accounts));
        } else if (accounts.isEmpty()) {
            output.standard().line("No provisioner has announced an account.");
        } else {
            print(ServerReply.values(accounts), output.standard());
        }
        return Muster.OK;
    }

    private void print(List<AccountStatus> accounts, Printer out) {
        Instant now = muster.environment().time().now();
        Stream<List<String>> rows = accounts.stream()
                .map(account -> List.of(
                        account.name(),
                        account.cloud().id(),
                        account.state().id() + (account.paused() ? ", paused" : ""),
                        Phrases.roughly(Duration.between(account.since(), now)),
                        account.error() == null ? "" : account.error().message()));
        out.table(
                Stream.concat(Stream.of(List.of("NAME", "CLOUD", "STATE", "FOR", "ERROR")), rows)
                        .toList(),
                "STATE",
                List.of());
        accounts.stream()
                .filter(account -> !account.strays().isEmpty())
                .forEachOrdered(account -> out.warning(account.name()
                        + " has instances with this installation's mark that belong to no machine. They are left alone: "
                        + String.join(", ", account.strays())));
        accounts.stream()
                .flatMap(account -> Stream.ofNullable(account.fileProblem()))
                .distinct()
                .map(problem -> problem.lines().toList())
                .forEachOrdered(lines -> {
                    out.warning("the last good accounts are still in use. " + lines.get(0));
                    lines.stream().skip(1).forEachOrdered(out.indented()::line);
                });
    }
}
