package io.muster.stack;

import com.sun.security.auth.module.UnixSystem;
import java.io.IOException;
import java.util.List;

/** PostgreSQL refuses to run as root, so root needs a command that starts it under another user id. */
final class OrdinaryUser {
    /** In a user namespace with no mappings, root and its files appear to be nobody's. */
    static final Command IN_NAMESPACE = Command.of(List.of("unshare", "-U"));

    /** Containers often forbid namespaces. This is the user nobody, allowed through root's closed folders. */
    static final Command AS_NOBODY = Command.of(List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"))
            .with("--securebits=+no_setuid_fixup", "--inh-caps=-all,+dac_override", "--ambient-caps=+dac_override");

    private OrdinaryUser() {}

    static boolean isRoot() {
        UnixSystem system = new UnixSystem();
        // Java 17 gives id 0, and no name, for a user who is not in the password file.
        return system.getUid() == 0 && system.getUsername() != null;
    }

    /** What to put before a command: nothing for an ordinary user. */
    static Command prefix(StackHome home) throws InterruptedException {
        return isRoot() ? firstThatWorks(List.of(IN_NAMESPACE, AS_NOBODY), home) : Command.of(List.of());
    }

    static Command firstThatWorks(List<Command> prefixes, StackHome home) throws InterruptedException {
        for (Command prefix : prefixes) {
            if (works(prefix, home)) {
                return prefix;
            }
        }
        throw new StackException("PostgreSQL does not run as root, and neither `unshare -U` nor `setpriv` works here;"
                + " run Muster as an ordinary user");
    }

    private static boolean works(Command prefix, StackHome home) throws InterruptedException {
        try {
            prefix.with("true").run("changing user", home.root(), home.log("postgres"), "");
            return true;
        } catch (IOException | StackException e) {
            return false;
        }
    }
}
