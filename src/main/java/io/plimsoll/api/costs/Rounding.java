package io.plimsoll.api.costs;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Rounds amounts of money to a number of decimals. */
record Rounding(int decimals) {

    /** Sums differ in their last digits with the order of their terms, which must not decide how a half is rounded. */
    private static final MathContext SIGNIFICANT = new MathContext(14);

    private static final int STORED_DECIMALS = 9;

    BigDecimal of(double amount) {
        return BigDecimal.valueOf(amount)
                .round(SIGNIFICANT)
                .setScale(STORED_DECIMALS, RoundingMode.HALF_UP)
                .setScale(decimals, RoundingMode.HALF_UP);
    }

    /**
     * Rounds the parts of a rounded total so that they add up to it. Each is rounded down, and then those that lost the
     * most are rounded up instead.
     */
    List<BigDecimal> parts(BigDecimal total, List<Double> amounts) {
        List<BigDecimal> parts = new ArrayList<>(amounts.stream()
                .map(amount -> BigDecimal.valueOf(amount).setScale(decimals, RoundingMode.DOWN))
                .toList());
        double[] lost = IntStream.range(0, parts.size())
                .mapToDouble(i -> BigDecimal.valueOf(amounts.get(i))
                        .subtract(parts.get(i))
                        .doubleValue())
                .toArray();
        BigDecimal unit = BigDecimal.ONE.movePointLeft(decimals);
        BigDecimal missing = total.subtract(parts.stream().reduce(BigDecimal.ZERO, BigDecimal::add));
        List<Integer> order = IntStream.range(0, lost.length)
                .boxed()
                .sorted(Comparator.comparingDouble(i -> -lost[i]))
                .toList();
        for (int index : order) {
            if (missing.signum() > 0) {
                parts.set(index, parts.get(index).add(unit));
                missing = missing.subtract(unit);
            }
        }
        // Only the error of floating-point sums is left, which the largest part hides best.
        if (!parts.isEmpty()) {
            int largest = parts.indexOf(Collections.max(parts));
            parts.set(largest, parts.get(largest).add(missing));
        }
        return parts;
    }

    /** Rounds the parts likewise, but none to more than its limit. What a limit cuts off goes to the others that have room. */
    List<BigDecimal> partsWithin(BigDecimal total, List<Double> amounts, List<BigDecimal> limits) {
        List<BigDecimal> parts = parts(total, amounts);
        BigDecimal cutOff = BigDecimal.ZERO;
        for (int i = 0; i < parts.size(); i++) {
            BigDecimal kept = parts.get(i).min(limits.get(i));
            cutOff = cutOff.add(parts.set(i, kept).subtract(kept));
        }
        List<Integer> mostRoundedDownFirst = IntStream.range(0, parts.size())
                .boxed()
                .sorted(Comparator.comparingDouble(i -> parts.get(i).doubleValue() - amounts.get(i)))
                .toList();
        BigDecimal unit = BigDecimal.ONE.movePointLeft(decimals);
        for (int index : mostRoundedDownFirst) {
            BigDecimal added =
                    limits.get(index).subtract(parts.get(index)).min(cutOff).min(unit);
            parts.set(index, parts.get(index).add(added));
            cutOff = cutOff.subtract(added);
        }
        return parts;
    }
}
