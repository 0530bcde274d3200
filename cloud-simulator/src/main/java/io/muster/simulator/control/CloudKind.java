package io.muster.simulator.control;

/** Names a cloud in the control API, with the types of its ledger and of its operator's acts. */
public record CloudKind<L, A>(String name, Class<L> ledgerType, Class<A> actType) {}
