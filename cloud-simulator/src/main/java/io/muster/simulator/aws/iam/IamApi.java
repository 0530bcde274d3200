package io.muster.simulator.aws.iam;

import io.muster.simulator.aws.control.AwsSettings;
import io.muster.simulator.aws.query.Action;
import io.muster.simulator.aws.query.Service;
import io.muster.simulator.aws.query.Xml;
import io.muster.simulator.http.Refusal;
import java.util.List;
import java.util.Set;

/** Shows the account's one instance profile. */
public final class IamApi {
    public static final String PROFILE = "web";
    public static final String PROFILE_ARN = "arn:aws:iam::" + AwsSettings.ACCOUNT + ":instance-profile/" + PROFILE;

    private IamApi() {}

    public static List<Action> actions() {
        return List.of(
                new Action(Service.IAM, "GetInstanceProfile", Set.of("InstanceProfileName"), IamApi::instanceProfile));
    }

    private static Xml instanceProfile(Action.Input input) {
        String name = input.params().require("InstanceProfileName");
        if (input.caller().equals(User.READER.arn())) {
            throw new Refusal(
                    403,
                    "AccessDenied",
                    "User: " + input.caller()
                            + " is not authorized to perform: iam:GetInstanceProfile on resource: instance profile "
                            + name);
        }
        if (!name.equals(PROFILE)) {
            throw new Refusal(404, "NoSuchEntity", "Instance Profile " + name + " cannot be found.");
        }
        return new Xml()
                .add(
                        "InstanceProfile",
                        new Xml()
                                .add("Path", "/")
                                .add("InstanceProfileName", PROFILE)
                                .add("Arn", PROFILE_ARN));
    }
}
