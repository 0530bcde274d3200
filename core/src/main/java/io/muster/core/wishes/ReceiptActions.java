package io.muster.core.wishes;

import io.muster.core.api.Receipt;
import io.muster.core.event.Wish;

/** What a receipt calls each wish. */
final class ReceiptActions implements Wish.Visitor<Receipt.Action> {

    @Override
    public Receipt.Action visit(Wish.ProvisionRequested request) {
        return request.replaces() != null
                ? Receipt.Action.REPLACE
                : request.revision() == 1 ? Receipt.Action.CREATE : Receipt.Action.UPDATE;
    }

    @Override
    public Receipt.Action visit(Wish.RetryRequested retry) {
        return Receipt.Action.RETRY;
    }

    @Override
    public Receipt.Action visit(Wish.DestroyRequested destroy) {
        return Receipt.Action.DESTROY;
    }

    @Override
    public Receipt.Action visit(Wish.PowerRequested wish) {
        return switch (wish.action()) {
            case STOP -> Receipt.Action.STOP;
            case START -> Receipt.Action.START;
            case REBOOT -> Receipt.Action.REBOOT;
        };
    }

    @Override
    public Receipt.Action visit(Wish.ExtendRequested wish) {
        return Receipt.Action.EXTEND;
    }

    @Override
    public Receipt.Action visit(Wish.ReadySignalled wish) {
        return Receipt.Action.READY;
    }

    @Override
    public Receipt.Action visit(Wish.ForgetRequested wish) {
        return Receipt.Action.FORGET;
    }

    @Override
    public Receipt.Action visit(Wish.VolumeDestroyRequested wish) {
        return Receipt.Action.DESTROY_VOLUME;
    }
}
