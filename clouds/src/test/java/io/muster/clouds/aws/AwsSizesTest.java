package io.muster.clouds.aws;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.diagnosis.Category;
import io.muster.core.event.Outcome;
import io.muster.core.spec.Placement;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.cloud.Job;
import io.muster.simulator.aws.control.AwsAct;
import io.muster.simulator.aws.control.AwsSettings;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AwsSizesTest extends AwsFixture {
    private static final String MEDIUM = "size: {cores: 2, memoryGb: 4}, image: base";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            image: base                                    | c5.large t3.medium m5.large m5.xlarge
            zone: us-east-1c                               | t3.medium m5.large m5.xlarge
            zone: [us-east-1c, us-east-1a]                 | c5.large t3.medium m5.large m5.xlarge
            network: edge                                  | t3.medium m5.large m5.xlarge
            size: {cores: 3, memoryGb: 1}                  | m5.xlarge
            size: {cores: 1, memoryGb: 1}, image: base-arm | t4g.small
            size: {cores: 1, memoryGb: 1}, image: 'base*'  | t3.small c5.large t3.medium m5.large m5.xlarge
            """)
    void ordinaryTypesThatAreOfferedAndBootTheImageComeSmallestFirst(String keys, String types) {
        control().perform(new AwsAct.AddSubnet("edge", "us-east-1c", 10));

        assertThat(String.join(" ", fitting("<<: {" + MEDIUM + "}, " + keys))).isEqualTo(types);
    }

    @Test
    void theNextSizeLaunchesWhenTheFirstHasNoCapacity() {
        Job first = job(MEDIUM);
        control().set(AwsSettings.FULL_TYPES, List.of(first.launch().placement().size()));

        CloudException full = failureOf(() -> cloud.create(first));
        Placement next = first.spec()
                .choices()
                .withSizes(fitting(MEDIUM))
                .placementsExcept(List.of(first.launch().placement()))
                .get(0);
        cloud.create(new Job(
                INSTALLATION,
                "second",
                first.name(),
                first.spec(),
                cloud.resolve(first.spec(), next),
                null,
                first.secrets()));

        assertThat(categoryOf(full)).isEqualTo(Category.CAPACITY);
        assertThat(full.outcome()).isEqualTo(Outcome.NONE);
        assertThat(onlyInstance().type()).isEqualTo("t3.medium");
    }

    @Test
    void everyPageOfTypesIsReadOnceAnHour() {
        control().set(AwsSettings.PAGE_SIZE, 4);

        assertThat(fitting(MEDIUM)).contains("c5.large", "m5.xlarge");
        clock.advance(Duration.ofMinutes(59));
        cloud.forgetLookups();
        fitting(MEDIUM);
        assertThat(control().calls("ec2.DescribeInstanceTypes")).isEqualTo(2);
        clock.advance(Duration.ofMinutes(1));
        fitting(MEDIUM);

        assertThat(control().calls("ec2.DescribeInstanceTypes")).isEqualTo(4);
    }

    private List<String> fitting(String keys) {
        return cloud.sizes().orElseThrow().fitting(spec(keys));
    }
}
