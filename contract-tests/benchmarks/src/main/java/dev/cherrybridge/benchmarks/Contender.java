package dev.cherrybridge.benchmarks;

import java.util.concurrent.Callable;

/**
 * One way to do a case's job.
 *
 * @param name the label of its row
 * @param round does the job once, at a size of about a second, and measures it
 */
record Contender(String name, Callable<Sample> round) {}
