package io.muster.cli.client;

import io.muster.core.api.Receipt;
import java.util.List;

/** What a write came to for each machine and each pool. */
public record Receipts(List<Receipt> machines, List<Receipt> pools) {
    public static final Receipts NONE = new Receipts(List.of(), List.of());
}
