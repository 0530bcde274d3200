package io.muster.system.benchmarks;

/** Measures something. It judges no figure, and fails only if the work that it timed was not done. */
interface Benchmark {
    void run(Report report) throws Exception;
}
