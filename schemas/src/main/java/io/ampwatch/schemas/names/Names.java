package io.ampwatch.schemas.names;

import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.avro.TableStatus;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.Locale;
import java.util.UUID;

/** How names compare, and the keys and ids made from them. Stored data depends on all of it. */
public final class Names {
    private Names() {}

    /** The form in which names are compared. Letter by letter, so that "Maße" and "Masse" stay two names. */
    public static String fold(String name) {
        if (isAscii(name)) {
            return name.toUpperCase(Locale.ROOT);
        }
        String composed = Normalizer.normalize(name, Normalizer.Form.NFC);
        StringBuilder folded = new StringBuilder(name.length());
        for (int i = 0; i < composed.length(); i += Character.charCount(composed.codePointAt(i))) {
            folded.appendCodePoint(Character.toUpperCase(composed.codePointAt(i)));
        }
        return folded.toString();
    }

    /** How the keys of all that a system has begin. */
    public static String systemKey(String system) {
        return fold(system) + '/';
    }

    /** Unambiguous, since a system's name holds no slash and the kind comes last. */
    public static String spaceKey(String system, String database, SpaceKind kind) {
        return systemKey(system) + fold(database) + '/' + label(kind);
    }

    public static String spaceKey(SpaceStatus space) {
        return spaceKey(space.getSystem(), space.getDatabase(), space.getKind());
    }

    /** Ends where its tables' names begin. A tab parts the two, since a name may hold a slash and no control character. */
    public static String databaseKey(String system, String database) {
        return systemKey(system) + fold(database) + '\t';
    }

    public static String tableKey(String system, String database, String table) {
        return databaseKey(system, database) + fold(table);
    }

    public static String tableKey(TableStatus table) {
        return tableKey(table.getSystem(), table.getDatabase(), table.getTable());
    }

    /** A short id that depends on its parts alone and is safe in any header or URL. */
    public static String id(String... parts) {
        byte[] text = String.join("\0", parts).getBytes(StandardCharsets.UTF_8);
        return UUID.nameUUIDFromBytes(text).toString().replace("-", "");
    }

    /** A symbol as users see it in JSON, metrics and text. */
    public static String label(Enum<?> symbol) {
        return symbol.name().toLowerCase(Locale.ROOT);
    }

    /** Nearly all names are, and every sample folds several. */
    private static boolean isAscii(String name) {
        for (int i = 0; i < name.length(); i++) {
            if (name.charAt(i) > 127) {
                return false;
            }
        }
        return true;
    }
}
