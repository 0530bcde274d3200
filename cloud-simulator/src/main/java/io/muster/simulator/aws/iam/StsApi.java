package io.muster.simulator.aws.iam;

import static java.util.Objects.requireNonNull;

import io.muster.simulator.aws.control.AwsSettings;
import io.muster.simulator.aws.query.Action;
import io.muster.simulator.aws.query.Params;
import io.muster.simulator.aws.query.Service;
import io.muster.simulator.aws.query.Xml;
import io.muster.simulator.cloud.Site;
import io.muster.simulator.http.Refusal;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Says who a caller is, and lets it take on one of the account's two roles. */
public record StsApi(Keys keys) {
    public static final String ROLE = "arn:aws:iam::" + AwsSettings.ACCOUNT + ":role/muster";

    /** Can be assumed only with {@link #EXTERNAL_ID}. */
    public static final String PARTNER_ROLE = "arn:aws:iam::" + AwsSettings.ACCOUNT + ":role/partner";

    public static final String EXTERNAL_ID = "simulated";

    private static final int SHORTEST_SECONDS = 900;
    private static final int LONGEST_SECONDS = 3600;

    public List<Action> actions() {
        return List.of(
                new Action(Service.STS, "GetCallerIdentity", Set.of(), StsApi::callerIdentity),
                new Action(
                        Service.STS,
                        "AssumeRole",
                        Set.of("RoleArn", "RoleSessionName", "DurationSeconds", "ExternalId"),
                        this::assumeRole));
    }

    private static Xml callerIdentity(Action.Input input) {
        return new Xml()
                .add("Arn", input.caller())
                .add("UserId", Site.fixedUuid(input.caller()))
                .add("Account", input.caller().split(":", -1)[4]);
    }

    private Xml assumeRole(Action.Input input) {
        Params params = input.params();
        String role = params.require("RoleArn");
        String name = params.require("RoleSessionName");
        int seconds = params.number("DurationSeconds").orElse(LONGEST_SECONDS);
        if (!name.matches("[\\w+=,.@-]{2,64}") || seconds < SHORTEST_SECONDS || seconds > LONGEST_SECONDS) {
            throw new Refusal(
                    400, "ValidationError", "roleSessionName or durationSeconds failed to satisfy its constraint");
        }
        boolean trusted = role.equals(ROLE)
                || (role.equals(PARTNER_ROLE) && params.get("ExternalId").equals(Optional.of(EXTERNAL_ID)));
        if (!trusted || input.caller().equals(User.READER.arn())) {
            throw new Refusal(
                    403,
                    "AccessDenied",
                    "User: " + input.caller() + " is not authorized to perform: sts:AssumeRole on resource: " + role);
        }
        String arn = role.replace(":iam:", ":sts:").replace(":role/", ":assumed-role/") + "/" + name;
        Instant expires = input.now().plusSeconds(seconds).truncatedTo(ChronoUnit.SECONDS);
        Keys.Key key = keys.issue(arn, expires);
        return new Xml()
                .add(
                        "AssumedRoleUser",
                        new Xml()
                                .add("AssumedRoleId", Site.fixedUuid(role) + ":" + name)
                                .add("Arn", arn))
                .add(
                        "Credentials",
                        new Xml()
                                .add("AccessKeyId", key.id())
                                .add("SecretAccessKey", key.secret())
                                .add(
                                        "SessionToken",
                                        requireNonNull(key.session()).token())
                                .add("Expiration", expires));
    }
}
