package io.muster.clouds.azure;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.clouds.azure.AzureOptions.Os;
import io.muster.core.files.Fields;
import io.muster.core.files.Key;
import io.muster.core.files.Keys;
import io.muster.core.spec.Secret;
import io.muster.core.spec.Vault;
import io.muster.core.text.Texts;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Azure's rules for a VM's administrator. No mistake quotes the password. */
final class AzureAdmin {
    static final Keys KEYS = new Keys();
    private static final String USUAL_USER = "azureuser";
    private static final Key<String> ADMIN_USER =
            KEYS.add(Key.text("adminUser", "The administrator's name.").orElse(USUAL_USER));
    private static final Key<String> ADMIN_PASSWORD =
            KEYS.add(Key.verbatim("adminPassword", "Required on Windows. Encrypted as it is read, and shown nowhere.")
                    .alsoInSchema("\"minLength\": 6, \"maxLength\": 123"));
    private static final Pattern USER = Pattern.compile("[A-Za-z_]([A-Za-z0-9_.-]*[A-Za-z0-9_-])?");
    private static final Set<String> RESERVED_USERS = Set.of(
            "a",
            "actuser",
            "adm",
            "admin",
            "admin1",
            "admin2",
            "administrator",
            "aspnet",
            "backup",
            "console",
            "david",
            "guest",
            "john",
            "owner",
            "root",
            "server",
            "sql",
            "support",
            "support_388945a0",
            "sys",
            "test",
            "test1",
            "test2",
            "test3",
            "user",
            "user1",
            "user2",
            "user3",
            "user4",
            "user5");
    private static final Set<String> BANNED_PASSWORDS = Set.of(
            "abc@123",
            "P@$$w0rd",
            "P@ssw0rd",
            "P@ssword123",
            "Pa$$word",
            "pass@word1",
            "Password!",
            "Password1",
            "Password22",
            "iloveyou!");

    private AzureAdmin() {}

    static String user(Fields own, Os os) {
        String user = ADMIN_USER.read(own);
        int longest = os == Os.WINDOWS ? 20 : 64;
        if (RESERVED_USERS.contains(user.toLowerCase(Locale.ROOT))) {
            own.refuse("adminUser", "azure reserves the user name " + Texts.quoted(user));
        } else if (user.length() > longest || !USER.matcher(user).matches()) {
            own.refuse(
                    "adminUser",
                    "`adminUser` on " + os.id() + " has up to " + longest
                            + " letters, digits and _.-, starts with a letter or _, and does not end in a period");
        }
        return user;
    }

    static @Nullable Secret password(Fields own, Os os, Vault vault) {
        String password = ADMIN_PASSWORD.find(own);
        if (password == null) {
            return null;
        } else if (password.equals(Secret.MASK)) {
            return vault.read(password);
        }
        int shortest = os == Os.WINDOWS ? 8 : 6;
        int longest = os == Os.WINDOWS ? 123 : 72;
        if (password.length() < shortest || password.length() > longest) {
            own.refuse(
                    "adminPassword",
                    "`adminPassword` on " + os.id() + " has " + shortest + " to " + longest + " characters");
        } else if (password.chars().anyMatch(Character::isISOControl)) {
            own.refuse("adminPassword", "`adminPassword` must be one line, with no line break at its end");
        } else if (kindsOfCharacter(password) < 3) {
            own.refuse(
                    "adminPassword",
                    "`adminPassword` needs three of: a lower-case letter, a capital, a digit, another character");
        } else if (BANNED_PASSWORDS.contains(password)) {
            own.refuse("adminPassword", "`adminPassword` is one that azure bans as too common");
        }
        return vault.seal(password);
    }

    static void write(AzureOptions options, ObjectNode keys) {
        if (!options.adminUser().equals(USUAL_USER)) {
            keys.put(ADMIN_USER.name(), options.adminUser());
        }
        if (options.adminPassword() != null) {
            keys.put(ADMIN_PASSWORD.name(), options.adminPassword().sealed());
        }
    }

    private static long kindsOfCharacter(String password) {
        return Stream.of("\\p{Ll}", "\\p{Lu}", "\\d", "[\\W_]")
                .filter(kind -> Pattern.compile(kind).matcher(password).find())
                .count();
    }
}
