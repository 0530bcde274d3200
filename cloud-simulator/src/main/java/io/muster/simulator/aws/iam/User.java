package io.muster.simulator.aws.iam;

import static java.util.stream.Collectors.joining;

import io.muster.simulator.aws.control.AwsSettings;
import io.muster.simulator.http.Refusal;
import java.util.stream.Stream;

/** The IAM users that the simulator starts with. Each has a profile in the credentials file. */
public enum User {
    ADMIN("sim", AwsSettings.ACCOUNT),
    /** Has the same rights as the first, so that keys can be rotated. */
    SPARE("sim-spare", AwsSettings.ACCOUNT),
    /** May only describe. */
    READER("sim-reader", AwsSettings.ACCOUNT),
    /** Belongs to another account, and may only assume roles. */
    STRANGER("sim-stranger", "444455556666");

    private final String profile;
    private final String account;

    User(String profile, String account) {
        this.profile = profile;
        this.account = account;
    }

    public String profile() {
        return profile;
    }

    public String keyId() {
        return "SIMULATEDKEY" + name();
    }

    public String secret() {
        return "secret-of-" + profile;
    }

    String arn() {
        return "arn:aws:iam::" + account + ":user/" + profile;
    }

    public static String credentialsFile() {
        return Stream.of(values())
                .map(user -> "[" + user.profile + "]\naws_access_key_id = " + user.keyId()
                        + "\naws_secret_access_key = " + user.secret() + "\n")
                .collect(joining("\n"));
    }

    /** Refuses an EC2 action that the caller's policies do not allow. */
    public static void authorize(String caller, String action) {
        if (caller.equals(STRANGER.arn()) || (caller.equals(READER.arn()) && !action.startsWith("Describe"))) {
            throw new Refusal(
                    403,
                    "UnauthorizedOperation",
                    "You are not authorized to perform this operation. User: " + caller
                            + " is not authorized to perform: ec2:" + action
                            + " because no identity-based policy allows the ec2:" + action + " action");
        }
    }
}
