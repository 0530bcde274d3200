package io.muster.status.console;

import io.muster.core.api.AccountStatus;
import io.muster.core.api.MachineStatus;
import io.muster.web.console.Visit;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What every page has around it.
 *
 * @param section the entry of the menu that it belongs to
 * @param troubledMachines how many machines the {@code concerns} are about
 */
public record Shell(String section, Visit visit, int concerns, int troubledMachines, Instant now, String assets) {
    public Visit.@Nullable Viewer viewer() {
        return visit.viewer();
    }

    public boolean mayWrite() {
        return visit.viewer() != null && visit.viewer().mayWrite();
    }

    public List<AccountStatus> troubledAccounts() {
        return visit.accounts().stream()
                .filter(account -> account.state() == AccountStatus.State.FAILING
                        || account.fileProblem() != null
                        || !account.strays().isEmpty())
                .toList();
    }

    /** The number on the menu and in the title. */
    public int attention() {
        return concerns + troubledAccounts().size();
    }

    /** How long ago, in its largest unit. */
    public String age(Instant at) {
        return Words.roughly(Duration.between(at, now));
    }

    /** What happens next to a machine, and when. */
    public String plan(MachineStatus.Next next) {
        return Words.plan(next, now);
    }
}
