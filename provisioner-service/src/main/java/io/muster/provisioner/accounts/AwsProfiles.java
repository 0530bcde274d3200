package io.muster.provisioner.accounts;

import io.muster.core.text.Encodings;
import io.muster.core.text.Fields;
import io.muster.core.text.Mistakes;
import io.muster.core.text.Spelling;
import io.muster.core.text.Texts;
import io.muster.provisioner.aws.AwsConnector;
import io.muster.provisioner.calls.Confidential;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads keys and roles from one of AWS's shared files. It runs no program and opens no other file, whatever that says. */
record AwsProfiles(Path file, Consumer<String> complaint) {
    private static final int MOST_ROLES = 4;
    private static final Pattern KEY = Pattern.compile("[!#-&(-~]+");

    Optional<AwsConnector.Login> login(NamedFiles files, String name) {
        return files.read(file, complaint).flatMap(bytes -> {
            Mistakes mistakes = new Mistakes();
            Fields profiles = Fields.of(Ini.parse(Encodings.decodeLoosely(bytes), mistakes), "the file", mistakes);
            Optional<AwsConnector.Login> login = login(profiles, name, 0);
            mistakes.all().forEach(mistake -> complaint.accept(file + ", " + mistake));
            return login;
        });
    }

    private Optional<AwsConnector.Login> login(Fields profiles, String name, int roles) {
        if (!profiles.has(name)) {
            complaint.accept(file + " has no profile " + Texts.quoted(name) + Spelling.hint(name, profiles.keys()));
            return Optional.empty();
        }
        Fields profile = profiles.child(name);
        String arn = profile.text("role_arn");
        if (arn == null) {
            return keys(profile, name);
        }
        String source = profile.text("source_profile");
        if (!AwsConnector.Role.isArn(arn) || source == null || roles == MOST_ROLES) {
            profile.refuse(
                    "role_arn",
                    "profile " + Texts.quoted(name)
                            + " needs a role's ARN in `role_arn`, and a `source_profile` that leads to keys within "
                            + MOST_ROLES + " roles");
            return Optional.empty();
        }
        AwsConnector.Role role = new AwsConnector.Role(arn, profile.text("external_id"));
        return (source.equals(name) ? keys(profile, name) : login(profiles, source, roles + 1))
                .map(login -> login.then(role));
    }

    private static Optional<AwsConnector.Login> keys(Fields profile, String name) {
        String id = key(profile, "aws_access_key_id");
        String secret = key(profile, "aws_secret_access_key");
        String token = key(profile, profile.has("aws_session_token") ? "aws_session_token" : "aws_security_token");
        if (id == null || secret == null) {
            profile.refuse(
                    "aws_access_key_id",
                    "profile " + Texts.quoted(name)
                            + " needs `aws_access_key_id` and `aws_secret_access_key`; for single sign-on or a `credential_process`, use `credentials: ambient`");
            return Optional.empty();
        }
        return Optional.of(new AwsConnector.Login(
                new AwsConnector.Keys(id, new Confidential(secret), token == null ? null : new Confidential(token)),
                List.of()));
    }

    private static @Nullable String key(Fields profile, String key) {
        String text = profile.text(key);
        if (text != null && !KEY.matcher(text).matches()) {
            profile.refuse(key, "`" + key + "` is written without quotes or spaces");
        }
        return text;
    }
}
