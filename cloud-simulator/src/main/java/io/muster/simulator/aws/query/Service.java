package io.muster.simulator.aws.query;

import io.muster.simulator.http.Refusal;
import io.muster.simulator.http.Reply;
import java.util.Map;

/** The services, which wrap their answers and errors differently. */
public enum Service {
    EC2("ec2", "2016-11-15", "http://ec2.amazonaws.com/doc/2016-11-15/"),
    STS("sts", "2011-06-15", "https://sts.amazonaws.com/doc/2011-06-15/"),
    IAM("iam", "2010-05-08", "https://iam.amazonaws.com/doc/2010-05-08/"),
    /** This and the next speak JSON, and are here for their names in a signature. */
    SSM("ssm", "2014-11-06", ""),
    QUOTAS("servicequotas", "2019-06-24", "");

    private final String id;
    private final String version;
    private final String namespace;

    Service(String id, String version, String namespace) {
        this.id = id;
        this.version = version;
        this.namespace = namespace;
    }

    public String id() {
        return id;
    }

    public void checkVersion(Params params) {
        String asked = params.require("Version");
        if (!asked.equals(version)) {
            throw new Refusal(
                    400, "NoSuchVersion", "The requested version (" + asked + ") of service " + id + " does not exist");
        }
    }

    public Reply answer(String action, Xml result, String requestId) {
        Xml body = this == EC2
                ? result.add("requestId", requestId)
                : new Xml()
                        .add(action + "Result", result)
                        .add("ResponseMetadata", new Xml().add("RequestId", requestId));
        return reply(200, body.document(action + "Response", namespace), requestId);
    }

    public Reply error(Refusal refusal, String requestId) {
        Xml error = new Xml()
                .add("Type", this == EC2 ? null : "Sender")
                .add("Code", refusal.code().orElse("InternalError"))
                .add("Message", refusal.reason());
        String body = this == EC2
                ? new Xml()
                        .add("Errors", new Xml().add("Error", error))
                        .add("RequestID", requestId)
                        .document("Response", null)
                : new Xml().add("Error", error).add("RequestId", requestId).document("ErrorResponse", namespace);
        return reply(refusal.status(), body, requestId);
    }

    public static Reply jsonError(Refusal refusal) {
        return Reply.json(
                refusal.status(),
                Map.of("__type", refusal.code().orElse("InternalServerError"), "message", refusal.reason()));
    }

    private static Reply reply(int status, String body, String requestId) {
        return Reply.text(status, "text/xml;charset=UTF-8", body).withHeader("x-amzn-RequestId", requestId);
    }
}
