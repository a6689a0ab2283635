package dev.cherrybridge.benchmarks;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** Turns the samples of a case into a Markdown table. */
final class Report {
    private Report() {}

    /** The first entry is ours. Each ratio compares medians, and is above 1 where we are ahead. */
    static String of(Case measured, Map<Contender, List<Sample>> samples) {
        StringBuilder text = new StringBuilder("## " + measured.name() + "\n\n" + measured.description() + "\n\n");
        text.append("| | Median, " + measured.unit() + " | Range | CPU µs each | Our lead | |\n");
        text.append("| --- | ---: | ---: | ---: | ---: | --- |\n");
        double ours = median(sorted(samples.values().iterator().next(), Sample::value));
        samples.forEach((contender, rounds) -> {
            double[] values = sorted(rounds, Sample::value);
            double median = median(values);
            text.append(String.format(
                    Locale.ROOT,
                    "| %s | %s | %s to %s | %s | %.2f× | %s |\n",
                    contender.name(),
                    number(median),
                    number(values[0]),
                    number(values[values.length - 1]),
                    number(median(sorted(rounds, Sample::cpuMicros))),
                    measured.higherIsBetter() ? ours / median : median / ours,
                    rounds.get(rounds.size() - 1).note()));
        });
        return text.toString();
    }

    private static double[] sorted(List<Sample> samples, ToDoubleFunction<Sample> field) {
        return samples.stream().mapToDouble(field).sorted().toArray();
    }

    private static double median(double[] sorted) {
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    private static String number(double value) {
        return Double.isNaN(value) ? "" : String.format(Locale.ROOT, value < 100 ? "%.2f" : "%,.0f", value);
    }
}
