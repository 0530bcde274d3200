package io.muster.system.benchmarks;

import com.google.errorprone.annotations.FormatMethod;
import com.google.errorprone.annotations.FormatString;
import com.sun.management.OperatingSystemMXBean;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.util.Locale;

/** Prints each figure as soon as it is known. */
record Report(PrintStream out) {
    void hardware() {
        long memory =
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
        out.printf(
                "%d cores, %d GiB, %s on %s, Java %s%n",
                Runtime.getRuntime().availableProcessors(),
                memory >> 30,
                System.getProperty("os.name"),
                System.getProperty("os.arch"),
                Runtime.version());
    }

    void section(String name) {
        out.printf("%n%s%n", name);
    }

    @FormatMethod
    void figure(String what, @FormatString String format, Object... values) {
        out.printf("  %-58s %s%n", what, String.format(Locale.ROOT, format, values));
    }

    void skipped(String what, String why) {
        figure(what, "skipped: %s", why);
    }
}
