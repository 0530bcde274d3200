package io.muster.provisioner.steps;

import io.muster.core.event.Report;
import java.util.List;

/** Reports about one machine that are to be written to the log, together. */
public record Filing(String name, String uid, List<Report> reports) {}
