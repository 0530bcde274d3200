"""Creates, lists and deletes a machine on the simulator with Azure's own Python SDK.

Usage: azure_client.py SIMULATOR_DIRECTORY. Needs Debian's python3-azure. Exits non-zero on failure.
"""

import os
import re
import sys
from pathlib import Path

from azure.core.exceptions import ClientAuthenticationError, ResourceNotFoundError
from azure.identity import ClientSecretCredential
from azure.mgmt.compute import ComputeManagementClient
from azure.mgmt.network import NetworkManagementClient

NAME = "python-sdk"
NIC = NAME + "-nic"
DISK = NAME + "-os"
TIMEOUT_SECONDS = 120


def read_account(directory):
    text = (directory / "accounts.yaml").read_text()
    entry = re.search(r"^  sim-azure:\n((?:    .*\n)+)", text, re.MULTILINE).group(1)
    return dict(line.strip().split(": ", 1) for line in entry.splitlines())


def check(claim, holds):
    if not holds:
        sys.exit("not true: " + claim)
    print("ok: " + claim)


def raises(error, call):
    try:
        call()
    except error:
        return True
    return False


def names(resources):
    return [resource.name for resource in resources]


def create(compute, network, group, location):
    subnet = network.virtual_networks.get(group, "main").subnets[0]
    nic = network.network_interfaces.begin_create_or_update(group, NIC, {
        "location": location,
        "ip_configurations": [{"name": "primary", "subnet": {"id": subnet.id}}],
    }).result(TIMEOUT_SECONDS)
    check("the NIC has an address", nic.ip_configurations[0].private_ip_address)
    return compute.virtual_machines.begin_create_or_update(group, NAME, {
        "location": location,
        "hardware_profile": {"vm_size": "Standard_B1s"},
        "storage_profile": {
            "image_reference": {
                "publisher": "Canonical", "offer": "ubuntu-24_04-lts", "sku": "server", "version": "latest",
            },
            "os_disk": {"name": DISK, "create_option": "FromImage"},
        },
        "os_profile": {"computer_name": NAME, "admin_username": "ops", "admin_password": "Only-for-a-test-1"},
        "network_profile": {"network_interfaces": [{"id": nic.id}]},
    }).result(TIMEOUT_SECONDS)


def delete(compute, network, group):
    compute.virtual_machines.begin_delete(group, NAME).result(TIMEOUT_SECONDS)
    check("the VM is gone", raises(ResourceNotFoundError, lambda: compute.virtual_machines.get(group, NAME)))
    check("its disk stays, as on Azure", DISK in names(compute.disks.list_by_resource_group(group)))
    compute.disks.begin_delete(group, DISK).result(TIMEOUT_SECONDS)
    network.network_interfaces.begin_delete(group, NIC).result(TIMEOUT_SECONDS)
    left = names(compute.disks.list_by_resource_group(group)) + names(network.network_interfaces.list(group))
    check("the disk and the NIC are gone", DISK not in left and NIC not in left)


def main(directory):
    # A proxy, or a regional authority from the environment, would take requests off loopback.
    os.environ["no_proxy"] = "*"
    os.environ.pop("AZURE_REGIONAL_AUTHORITY_NAME", None)
    account = read_account(directory)
    group = account["resourceGroup"]
    scope = account["endpoint"] + "/.default"
    tls = {"connection_verify": str(directory / account["caFile"])}

    def credential(secret):
        return ClientSecretCredential(
            account["tenant"], account["clientId"], secret,
            authority=account["authority"], instance_discovery=False, **tls)

    check("a wrong secret is refused", raises(ClientAuthenticationError, lambda: credential("wrong").get_token(scope)))
    login = credential((directory / account["clientSecretFile"]).read_text().strip())
    options = {"base_url": account["endpoint"], "credential_scopes": [scope], "polling_interval": 1, **tls}
    compute = ComputeManagementClient(login, account["subscription"], **options)
    network = NetworkManagementClient(login, account["subscription"], **options)

    vm = create(compute, network, group, account["location"])
    check("the VM is provisioned", vm.provisioning_state == "Succeeded")
    statuses = compute.virtual_machines.instance_view(group, NAME).statuses
    check("it runs", "PowerState/running" in [status.code for status in statuses])
    check("it is listed", NAME in names(compute.virtual_machines.list(group)))
    delete(compute, network, group)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
