package io.ampwatch.schemas;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A name in which {@code *} stands for any text and {@code ?} for one character, without regard to case. */
public final class NamePattern {
    private final Pattern pattern;

    private NamePattern(Pattern pattern) {
        this.pattern = pattern;
    }

    /** Null matches every name. */
    public static NamePattern of(@Nullable String text) {
        return anyOf(List.of(text == null ? "*" : text));
    }

    /** An empty list matches no name. */
    public static NamePattern anyOf(List<String> texts) {
        String choices = texts.stream().map(NamePattern::regex).collect(Collectors.joining("|"));
        return new NamePattern(Pattern.compile(texts.isEmpty() ? "(?!)" : choices, Pattern.DOTALL));
    }

    public boolean matches(String name) {
        return pattern.matcher(Names.fold(name)).matches();
    }

    private static String regex(String text) {
        return Names.fold(text)
                .codePoints()
                .mapToObj(letter -> switch (letter) {
                    case '*' -> ".*";
                    case '?' -> ".";
                    default -> Pattern.quote(Character.toString(letter));
                })
                .collect(Collectors.joining());
    }
}
