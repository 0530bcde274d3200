package io.muster.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.simulator.aws.control.AwsAct;
import io.muster.simulator.aws.control.AwsSettings;
import io.muster.simulator.aws.iam.Signature;
import io.muster.simulator.aws.iam.StsApi;
import io.muster.simulator.aws.iam.User;
import io.muster.simulator.http.Query;
import io.muster.simulator.http.Request;
import java.time.Duration;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AwsAccessTest extends AwsFixture {
    @ParameterizedTest
    @CsvSource({"Param1=value1, true", "Param1=value2, false"})
    void awsPublishedExampleVerifiesAndAChangedBodyDoesNot(String body, boolean verifies) {
        Request request = new Request(
                "POST",
                "/",
                new Query(Map.of()),
                Map.of(
                        "content-type", "application/x-www-form-urlencoded",
                        "host", "example.amazonaws.com",
                        "x-amz-date", "20150830T123600Z",
                        "authorization",
                                "AWS4-HMAC-SHA256 Credential=AKIDEXAMPLE/20150830/us-east-1/service/aws4_request, SignedHeaders=content-type;host;x-amz-date, Signature=ff11897932ad3f4e8b18135d722051e5ac45fc38421b1da7b9d196a0fe09473a"),
                body);

        assertThat(Signature.of(request).orElseThrow().wasMadeWith("wJalrXUtnFEMI/K7MDENG+bPxRfiCYEXAMPLEKEY"))
                .isEqualTo(verifies);
    }

    @Test
    void stsSaysWhatIsWrongWithAKeyAndEc2DoesNot() {
        caller = new Caller(User.ADMIN.keyId(), "wrong", null);
        assertThat(sts("GetCallerIdentity").error()).isEqualTo("403 SignatureDoesNotMatch");
        assertThat(run("").error()).isEqualTo("401 AuthFailure");

        caller = Caller.of(User.ADMIN);
        cloud.perform(new AwsAct.SetKeyActive(caller.keyId(), false));
        assertThat(sts("GetCallerIdentity").error()).isEqualTo("403 InvalidClientTokenId");
        assertThat(cloud.ledger().launched()).isZero();
    }

    @Test
    void aSignatureIsGoodForFifteenMinutes() {
        skew = Duration.ofMinutes(-15);
        assertThat(ec2("DescribeInstances").status()).isEqualTo(200);
        skew = skew.minusSeconds(1);
        assertThat(ec2("DescribeInstances").error()).isEqualTo("400 RequestExpired");
    }

    @Test
    void aRolesKeysNeedTheirTokenAndExpire() {
        caller = Caller.of(User.STRANGER);
        assertThat(run("").error()).isEqualTo("403 UnauthorizedOperation");
        Answer role = sts("AssumeRole&RoleSessionName=test&DurationSeconds=900&RoleArn=" + StsApi.ROLE);

        caller = new Caller(role.first("AccessKeyId"), role.first("SecretAccessKey"), null);
        assertThat(run("").error()).isEqualTo("401 AuthFailure");
        caller = new Caller(caller.keyId(), caller.secret(), role.first("SessionToken"));
        assertThat(sts("GetCallerIdentity").first("Account")).isEqualTo(AwsSettings.ACCOUNT);
        assertThat(run("").status()).isEqualTo(200);

        pass(900_000);
        assertThat(run("").error()).isEqualTo("400 RequestExpired");
        assertThat(sts("GetCallerIdentity").error()).isEqualTo("403 ExpiredToken");
    }

    @Test
    void fiveLaunchesPassAtOnceAndThenTwoASecond() {
        cloud.set(AwsSettings.RATE_LIMIT_PERCENT, 100);
        IntStream.range(0, 5).forEach(i -> run(""));
        assertThat(run("").error()).isEqualTo("503 RequestLimitExceeded");
        assertThat(ec2("DescribeInstances").status()).isEqualTo(200);

        pass(1000);
        IntStream.range(0, 5).forEach(i -> run(""));
        assertThat(cloud.ledger().launched()).isEqualTo(7);
    }

    @ParameterizedTest
    @CsvSource({
        "CreateVpc, 400 InvalidAction",
        "DescribeInstances&Colour=red, 400 UnknownParameter",
        "DescribeInstances&MaxResults=4, 400 InvalidParameterValue",
        "DescribeInstances&NextToken=x, 400 InvalidPaginationToken",
        "DescribeInstances&Filter.1.Name=colour&Filter.1.Value.1=red, 400 InvalidParameterValue",
        "DescribeInstances&InstanceId.1=web, 400 InvalidInstanceID.Malformed",
        "DescribeInstances&InstanceId.1=i-01234567&MaxResults=5, 400 InvalidParameterCombination",
        "DescribeInstances&x=%zz, 400 MalformedQueryString"
    })
    void aBadRequestGetsItsCode(String action, String error) {
        assertThat(ec2(action).error()).isEqualTo(error);
    }
}
