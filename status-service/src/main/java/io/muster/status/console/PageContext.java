package io.muster.status.console;

import io.muster.core.api.AccountStatus;
import io.muster.core.api.MachineStatus;
import io.muster.web.PageRequest;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What every page is drawn with, besides its own data.
 *
 * @param section the item of the menu that it belongs to
 * @param entries how many entries about machines "Needs attention" has
 * @param troubledMachines how many machines those are about
 * @param troubledPools how many pools are braked or waiting
 */
public record PageContext(
        String section,
        PageRequest request,
        int entries,
        int troubledMachines,
        int troubledPools,
        Instant now,
        String assets) {
    public PageRequest.@Nullable Viewer viewer() {
        return request.viewer();
    }

    public boolean mayWrite() {
        return request.viewer() != null && request.viewer().mayWrite();
    }

    /** {@code verb} is the action of a form. */
    public boolean mayDo(String verb) {
        return mayWrite() && !(inTeam() && Set.of("pause", "resume").contains(verb));
    }

    /** Pausing and dead letters are not a team's. */
    public boolean inTeam() {
        return request.viewer() != null && request.viewer().inTeam();
    }

    public List<AccountStatus> troubledAccounts() {
        return request.accounts().stream()
                .filter(account -> account.state() == AccountStatus.State.FAILING
                        || account.fileProblem() != null
                        || !account.strays().isEmpty())
                .toList();
    }

    /** The number on the menu and in the title. */
    public int attention() {
        return entries + troubledPools + troubledAccounts().size();
    }

    /** How long ago, in its largest unit. */
    public String age(Instant at) {
        return TemplateFormats.roughly(Duration.between(at, now));
    }

    /** How long from now, in its largest unit. */
    public String until(Instant at) {
        return at.isAfter(now) ? "in " + TemplateFormats.roughly(Duration.between(now, at)) : "now";
    }

    /** What happens next to a machine, and when. */
    public String plan(MachineStatus.Next next) {
        return TemplateFormats.plan(next, now);
    }
}
