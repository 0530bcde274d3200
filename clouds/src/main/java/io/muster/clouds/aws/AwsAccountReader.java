package io.muster.clouds.aws;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.muster.clouds.common.accounts.AccountReader;
import io.muster.clouds.common.accounts.NamedFiles;
import io.muster.clouds.common.calls.CallSettings;
import io.muster.clouds.common.calls.Url;
import io.muster.core.files.Fields;
import io.muster.provisioning.cloud.Account;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An AWS account names a region, where its keys come from, and perhaps a role to assume with them. */
final class AwsAccountReader implements AccountReader {
    private static final String AMBIENT = "ambient";

    /** AWS advises allowing this long for a new instance to show. */
    @Override
    public Duration settleTime() {
        return Duration.ofMinutes(5);
    }

    /** GPU and bare-metal instances take up to twenty minutes to terminate. */
    @Override
    public Duration deleteTimeout() {
        return Duration.ofMinutes(25);
    }

    @Override
    public Optional<Account.Connector> read(Fields entry, NamedFiles files, CallSettings calls) {
        entry.requiredText("region");
        String region = entry.parsed(
                "region",
                "a region such as us-east-1",
                text -> Optional.of(text).filter(name -> name.matches("[a-z]{2,8}(-[a-z]{2,16}){1,3}-[0-9]{1,2}")));
        Url ec2 = address(entry, "endpoint");
        Url sts = address(entry, "stsEndpoint");
        Url ssm = address(entry, "ssmEndpoint");
        Url quotas = address(entry, "quotasEndpoint");
        Optional<AwsConnector.Role> role = role(entry);
        return profile(entry, files)
                .filter(any -> region != null)
                .map(profile -> new AwsConnector(
                        new Endpoints(
                                requireNonNull(region),
                                ec2 != null ? ec2 : profile.endpoint(),
                                sts,
                                ssm,
                                quotas,
                                profile.fips(),
                                profile.dualStack()),
                        role.map(profile.login()::then).orElse(profile.login()),
                        calls));
    }

    private static Optional<AwsProfiles.Profile> profile(Fields entry, NamedFiles files) {
        String name = entry.text("profile");
        String credentials = entry.text("credentials");
        boolean hasFile = entry.has("credentialsFile");
        Optional<Path> config = files.path(entry, "configFile");
        if (credentials == null && hasFile) {
            return files.path(entry, "credentialsFile")
                    .flatMap(file -> AwsProfiles.read(entry, files, file, config, requireNonNullElse(name, "default")));
        }
        if (credentials == null) {
            entry.refuse(
                    "credentialsFile",
                    "`credentialsFile` is required, or `credentials: ambient` for the host's own identity");
        } else if (!credentials.equals(AMBIENT)) {
            // Not quoted, since somebody may have pasted a key.
            entry.refuse("credentials", "`credentials` can only be ambient; keys go in a `credentialsFile`");
        } else if (hasFile || name != null || config.isPresent()) {
            entry.refuse(
                    "credentials",
                    "`credentials: ambient` does not go with `credentialsFile`, `configFile` or `profile`");
        } else {
            return Optional.of(new AwsProfiles.Profile(new AwsConnector.Login(null, List.of()), null, false, false));
        }
        return Optional.empty();
    }

    private static Optional<AwsConnector.Role> role(Fields entry) {
        String arn = entry.parsed(
                "roleArn",
                "a role's ARN, such as arn:aws:iam::111122223333:role/muster",
                text -> Optional.of(text).filter(AwsConnector.Role::isArn));
        String externalId = entry.text("externalId");
        if (externalId != null && !entry.has("roleArn")) {
            entry.refuse("externalId", "`externalId` needs `roleArn`");
        }
        return Optional.ofNullable(arn).map(each -> new AwsConnector.Role(each, externalId, null));
    }

    static @Nullable Url address(Fields entry, String key) {
        String text = entry.text(key);
        Url url = text == null ? null : Url.parse(text).orElse(null);
        if (text != null && url == null) {
            entry.refuse(key, "`" + key + "` must be an http or https address, with no user or query in it");
        }
        return url;
    }
}
