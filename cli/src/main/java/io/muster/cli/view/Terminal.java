package io.muster.cli.view;

import java.util.Optional;

/** The terminal behind one of the command's standard streams, if there is one. */
@FunctionalInterface
public interface Terminal {
    Terminal NONE = Optional::empty;

    record Size(int rows, int columns) {}

    /** As it is now, since a window can be resized. Empty if the stream is a file or a pipe. */
    Optional<Size> size();
}
