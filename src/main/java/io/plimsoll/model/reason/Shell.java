package io.plimsoll.model.reason;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes a remedy's command for a POSIX shell. */
public final class Shell {
    private static final Pattern PLAIN = Pattern.compile("[A-Za-z0-9_./=,:-]+");

    private Shell() {}

    /** Each word is quoted where it needs it. */
    public static String line(List<String> words) {
        return words.stream().map(Shell::quoted).collect(Collectors.joining(" "));
    }

    private static String quoted(String word) {
        return PLAIN.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
