package io.muster.cli.view;

/** How a word stands out on a terminal. Colour only ever repeats what the word says. */
public enum Color {
    NONE(""),
    STRONG("1"),
    BAD("31"),
    GOOD("32"),
    HELD("33"),
    BUSY("36");

    private final String code;

    Color(String code) {
        this.code = code;
    }

    /** That of a phase, a pool's state, a plan's action, a volume's fate or an account's state. */
    static Color of(String word) {
        return switch (word) {
            case "provisioned", "create", "adopt", "working", "steady" -> GOOD;
            case "pending",
                    "provisioning",
                    "destroying",
                    "stopping",
                    "starting",
                    "forgetting",
                    "update",
                    "scaling",
                    "rolling",
                    "roll" -> BUSY;
            case "retrying", "suspended", "skipped", "outdated", "wait", "skip", "waiting", "paused" -> HELD;
            case "failed", "replace", "prune", VolumeOutlook.DELETED, "fail", "refuse", "failing", "braked" -> BAD;
            default -> NONE;
        };
    }

    String applyTo(String text) {
        return this == NONE || text.isEmpty() ? text : "\033[" + code + "m" + text + "\033[0m";
    }
}
