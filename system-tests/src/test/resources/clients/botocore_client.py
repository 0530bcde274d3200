"""Creates, lists and deletes a machine on the simulated EC2 with botocore, a client that is not ours.

Usage: python3 botocore_client.py SIMULATOR_DIRECTORY
"""

import configparser
import os
import re
import sys
import uuid
from pathlib import Path

os.environ["AWS_EC2_METADATA_DISABLED"] = "true"

import botocore.session
from botocore.config import Config
from botocore.exceptions import ClientError

QUICKLY = {"Delay": 1, "MaxAttempts": 60}


def check(claim, holds):
    if not holds:
        sys.exit(f"It is not true that {claim}")
    print(f"ok: {claim}")


def code_of(call):
    try:
        call()
    except ClientError as error:
        return error.response["Error"]["Code"]
    return None


def main(directory):
    accounts = (directory / "accounts.yaml").read_text()
    endpoint = re.search(r'sim-aws:\n(?:    .*\n)*?    endpoint: "(.*)"', accounts).group(1)
    profiles = configparser.ConfigParser()
    profiles.read(directory / "aws-credentials")
    key, secret = profiles["sim"]["aws_access_key_id"], profiles["sim"]["aws_secret_access_key"]

    def client(service, key_id, secret_key, token=None):
        return botocore.session.Session().create_client(
            service,
            region_name="us-east-1",
            endpoint_url=endpoint,
            aws_access_key_id=key_id,
            aws_secret_access_key=secret_key,
            aws_session_token=token,
            config=Config(proxies={}),
        )

    check("a wrong secret is refused", code_of(client("ec2", key, "wrong").describe_instances) == "AuthFailure")
    sts = client("sts", key, secret)
    account = sts.get_caller_identity()["Account"]
    role = sts.assume_role(RoleArn=f"arn:aws:iam::{account}:role/muster", RoleSessionName="botocore")["Credentials"]
    ec2 = client("ec2", role["AccessKeyId"], role["SecretAccessKey"], role["SessionToken"])

    image = ec2.describe_images(Owners=["self"], Filters=[{"Name": "name", "Values": ["base"]}])["Images"][0]
    subnet = ec2.describe_subnets(Filters=[{"Name": "tag:Name", "Values": ["private"]}])["Subnets"][0]
    name = f"botocore {uuid.uuid4()}"
    launch = {
        "ImageId": image["ImageId"],
        "InstanceType": "t3.small",
        "SubnetId": subnet["SubnetId"],
        "MinCount": 1,
        "MaxCount": 1,
        "ClientToken": name,
        "UserData": "#cloud-config\n",
        "TagSpecifications": [{"ResourceType": "instance", "Tags": [{"Key": "Name", "Value": name}]}],
    }
    ids = [ec2.run_instances(**launch)["Instances"][0]["InstanceId"]]
    check("a replay gives the same instance", ec2.run_instances(**launch)["Instances"][0]["InstanceId"] == ids[0])
    ec2.get_waiter("instance_running").wait(InstanceIds=ids, WaiterConfig=QUICKLY)

    pages = ec2.get_paginator("describe_instances").paginate(
        Filters=[{"Name": "tag:Name", "Values": [name]}], PaginationConfig={"PageSize": 5}
    )
    listed = list(pages.search("Reservations[].Instances[]"))
    check("the list has the instance and no other", [each["InstanceId"] for each in listed] == ids)
    check("it is in the subnet's zone", listed[0]["Placement"]["AvailabilityZone"] == subnet["AvailabilityZone"])
    check("it has an address and a volume", listed[0]["PrivateIpAddress"] and listed[0]["BlockDeviceMappings"])

    ec2.terminate_instances(InstanceIds=ids)
    ec2.get_waiter("instance_terminated").wait(InstanceIds=ids, WaiterConfig=QUICKLY)
    check("its token is spent", code_of(lambda: ec2.run_instances(**launch)) == "IdempotentInstanceTerminated")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
