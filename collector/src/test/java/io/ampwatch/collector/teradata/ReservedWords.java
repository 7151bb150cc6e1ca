package io.ampwatch.collector.teradata;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Makes H2 refuse Teradata's reserved words as names. The list is that of Teradata's driver. It also has keywords that
 * are not reserved, so this is stricter than Teradata.
 */
final class ReservedWords {
    private static final int SYNTAX_ERROR = 3707;

    /** Skips quoted text, and matches a word unless it is a function or a qualifier such as DBC. */
    private static final Pattern WORD = Pattern.compile("'[^']*'|\"[^\"]*\"|\\$\\$.*?\\$\\$|(\\w++)(?![(.])");

    private static final Set<String> WORDS = readFromDriver();
    private static final Set<String> ACCEPTED = ConcurrentHashMap.newKeySet();

    private ReservedWords() {}

    /** H2 tells a name from a keyword: a word is a name if the statement still compiles with the word in quotes. */
    static void check(String sql, Connection h2) throws SQLException {
        if (ACCEPTED.contains(sql)) {
            return;
        }
        h2.prepareStatement(sql).close();
        for (Matcher found = WORD.matcher(sql); found.find(); ) {
            String word = found.group(1) == null ? "" : found.group(1).toUpperCase(Locale.ROOT);
            if (WORDS.contains(word)
                    && compiles(sql.substring(0, found.start()) + '"' + word + '"' + sql.substring(found.end()), h2)) {
                throw new SQLSyntaxErrorException(
                        "Syntax error, expected a name in place of the '" + word + "' keyword", "42000", SYNTAX_ERROR);
            }
        }
        ACCEPTED.add(sql);
    }

    private static boolean compiles(String sql, Connection h2) {
        try {
            h2.prepareStatement(sql).close();
            return true;
        } catch (SQLException e) {
            return false;
        }
    }

    /** Calling getSQLKeywords would need a session, and would leave out the words of standard SQL. */
    private static Set<String> readFromDriver() {
        Set<String> words = new HashSet<>();
        MethodVisitor constants = new MethodVisitor(Opcodes.ASM9) {
            @Override
            public void visitLdcInsn(Object constant) {
                words.add(constant.toString());
            }
        };
        ClassVisitor keywordsMethod = new ClassVisitor(Opcodes.ASM9) {
            @Override
            public MethodVisitor visitMethod(int access, String name, String type, String generic, String[] thrown) {
                return name.equals("getSQLKeywords") ? constants : null;
            }
        };
        try (InputStream in =
                ReservedWords.class.getResourceAsStream("/com/teradata/jdbc/TeraDatabaseMetaData.class")) {
            new ClassReader(in).accept(keywordsMethod, 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return words;
    }
}
