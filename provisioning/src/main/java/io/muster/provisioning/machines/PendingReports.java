package io.muster.provisioning.machines;

import io.muster.core.event.Report;
import java.util.List;

/** Reports about one machine that are to be written to the log, together. */
public record PendingReports(String name, String uid, List<Report> reports) {}
