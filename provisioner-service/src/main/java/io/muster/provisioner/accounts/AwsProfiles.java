package io.muster.provisioner.accounts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.muster.core.text.Spelling;
import io.muster.core.text.Texts;
import io.muster.provisioner.aws.AwsConnector;
import io.muster.provisioner.calls.Confidential;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import software.amazon.awssdk.profiles.Profile;
import software.amazon.awssdk.profiles.ProfileFile;

/** Reads keys and roles from one of AWS's shared files. It runs no program and opens no other file, whatever that says. */
record AwsProfiles(Path file, Consumer<String> complaint) {
    private static final int MOST_ROLES = 4;
    private static final Pattern CONFIG_SECTION = Pattern.compile("(?m)^\\[profile\\s");
    private static final Pattern LINE = Pattern.compile("on line [0-9]+");

    Optional<AwsConnector.Login> login(NamedFiles files, String name) {
        return files.read(file, complaint).flatMap(this::parse).flatMap(profiles -> login(profiles, name, 0));
    }

    private Optional<ProfileFile> parse(byte[] bytes) {
        String text = new String(bytes, UTF_8).replaceFirst("^\\uFEFF", "");
        ProfileFile.Type type =
                CONFIG_SECTION.matcher(text).find() ? ProfileFile.Type.CONFIGURATION : ProfileFile.Type.CREDENTIALS;
        try {
            return Optional.of(ProfileFile.builder().content(text).type(type).build());
        } catch (IllegalArgumentException | IllegalStateException e) {
            Matcher line = LINE.matcher(String.valueOf(e.getMessage()));
            return refuse("is not in the form of an AWS credentials file" + (line.find() ? " " + line.group() : ""));
        }
    }

    private Optional<AwsConnector.Login> login(ProfileFile profiles, String name, int roles) {
        Profile profile = profiles.profile(name).orElse(null);
        if (profile == null) {
            return refuse("has no profile " + Texts.quoted(name)
                    + Spelling.hint(name, profiles.profiles().keySet()));
        }
        String arn = profile.property("role_arn").orElse(null);
        if (arn == null) {
            return keys(profile);
        }
        String source = profile.property("source_profile").orElse(null);
        if (!AwsConnector.Role.isArn(arn) || source == null || roles == MOST_ROLES) {
            return refuse(profile, "a role's ARN in `role_arn`, and a `source_profile` that leads to keys");
        }
        AwsConnector.Role role =
                new AwsConnector.Role(arn, profile.property("external_id").orElse(null));
        return (source.equals(name) ? keys(profile) : login(profiles, source, roles + 1))
                .map(login -> login.then(role));
    }

    private Optional<AwsConnector.Login> keys(Profile profile) {
        String id = profile.property("aws_access_key_id").orElse("");
        String secret = profile.property("aws_secret_access_key").orElse("");
        String token = profile.property("aws_session_token")
                .filter(text -> !text.isEmpty())
                .orElse(null);
        if (!Stream.of(id, secret, requireNonNullElse(token, "none")).allMatch(text -> text.matches("[!#-&(-~]+"))) {
            return refuse(
                    profile,
                    "`aws_access_key_id` and `aws_secret_access_key`, without quotes or spaces; for single sign-on or a `credential_process`, use `credentials: ambient`");
        }
        return Optional.of(new AwsConnector.Login(
                new AwsConnector.Keys(id, new Confidential(secret), token == null ? null : new Confidential(token)),
                List.of()));
    }

    private <T> Optional<T> refuse(Profile profile, String needs) {
        return refuse("has a profile " + Texts.quoted(profile.name()) + " that needs " + needs);
    }

    private <T> Optional<T> refuse(String cause) {
        complaint.accept(file + " " + cause);
        return Optional.empty();
    }
}
