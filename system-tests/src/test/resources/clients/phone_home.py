"""Runs cloud-init's phone_home module on the user data on standard input, and nothing else of cloud-init."""
import logging
import sys
from types import SimpleNamespace

from cloudinit import util
from cloudinit.config import cc_phone_home

logging.basicConfig(level=logging.WARNING, force=True)
# A real data source would ask a metadata address for these.
instance = SimpleNamespace(
    paths=None,
    get_instance_id=lambda: "instance",
    get_hostname=lambda fqdn=False: SimpleNamespace(hostname="guest"),
)
cc_phone_home.handle("phone_home", util.load_yaml(sys.stdin.read()), instance, logging.getLogger(), [])
