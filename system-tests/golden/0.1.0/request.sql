create schema request;
set search_path = request;
create table flyway_schema_history (
    installed_rank integer primary key, version varchar(50), description varchar(200) not null,
    type varchar(20) not null, script varchar(1000) not null, checksum integer, installed_by varchar(100) not null,
    installed_on timestamp not null default now(), execution_time integer not null, success boolean not null
);
-- Shared by the four services. Versions are numbered across all modules, so that a shared one always sorts last when added.

-- Each name's folded state, as JSON. A null state is a row made only to be locked.
create table journal (
    name  text collate "C" primary key,
    state text
) with (fillfactor = 70);

create table topic_offset (
    topic       text,
    partition   integer,
    next_offset bigint not null,
    primary key (topic, partition)
);

create table outbox (
    id      bigint generated always as identity primary key,
    topic   text not null,
    key     text,
    value   text,
    headers text not null
);

-- Names whose next step is to be looked at. A lane is the work of one worker, such as an account.
create table due_step (
    id   bigint generated always as identity primary key,
    lane text not null,
    name text not null
);
create index due_step_by_lane on due_step (lane, id);
-- One row. The id is minted with the first request, and is found again in the log after a rebuild.
create table installation (
    only_row boolean primary key default true check (only_row),
    id       text not null
);

create table account (
    name   text primary key,
    status text not null
);

create table troubled_machine (
    name text collate "C" primary key
);

create table fleet_member (
    name  text primary key,
    fleet text not null
);
create index fleet_member_by_fleet on fleet_member (fleet);

-- Requests that carried an id. One that is known only from the log has no fingerprint or reply.
create table obeyed_request (
    request_id  text primary key,
    at          timestamptz not null default now(),
    fingerprint text,
    reply       text
);
create index obeyed_request_by_age on obeyed_request (at);

-- Who is signed in to the console. The id is derived from the cookie, and the token is sealed with it.
create table console_session (
    id         text primary key,
    actor      text not null,
    token      text not null,
    expires_at timestamptz not null
);
-- What metrics and traces need of each machine. A scrape reads all of it in one pass, so it has no further index.
create table census (
    name          text collate "C" primary key,
    account       text not null,
    phase         text not null,
    category      text,
    hold_kind     text,
    due_at        timestamptz,
    due_service   text,
    journey_began timestamptz not null,
    step_began    timestamptz not null,
    last_hold     text,
    held_since    timestamptz
) with (fillfactor = 80);
copy account from stdin;
sim-aws	{"name":"sim-aws","cloud":"aws","state":"working","since":"2025-01-02T14:56:05.991Z","paused":false,"error":null,"fileProblem":null,"strays":[]}
sim-azure	{"name":"sim-azure","cloud":"azure","state":"working","since":"2025-01-02T14:56:06.228Z","paused":false,"error":null,"fileProblem":null,"strays":[]}
sim-openstack	{"name":"sim-openstack","cloud":"openstack","state":"working","since":"2025-01-02T14:56:20.291Z","paused":false,"error":null,"fileProblem":null,"strays":[]}
sim-maas	{"name":"sim-maas","cloud":"maas","state":"working","since":"2025-01-02T14:56:05.748Z","paused":true,"error":null,"fileProblem":null,"strays":[]}
\.
copy census from stdin;
held-1	sim-openstack	provisioned	\N	\N	\N	\N	2025-01-02 14:56:22.96+00	2025-01-02 14:56:22.96+00	\N	\N
azure	sim-azure	provisioned	\N	\N	\N	\N	2025-01-02 14:56:10.953+00	2025-01-02 14:56:10.953+00	\N	\N
maas	sim-maas	provisioned	\N	\N	\N	\N	2025-01-02 14:56:12.143+00	2025-01-02 14:56:12.143+00	\N	\N
held-3	sim-openstack	provisioned	\N	\N	\N	\N	2025-01-02 14:56:23.471+00	2025-01-02 14:56:23.471+00	\N	\N
aws	sim-aws	provisioned	\N	\N	\N	\N	2025-01-02 14:56:10.913+00	2025-01-02 14:56:10.913+00	\N	\N
held-2	sim-openstack	provisioned	\N	\N	\N	\N	2025-01-02 14:56:23.471+00	2025-01-02 14:56:23.471+00	\N	\N
held-4	sim-openstack	provisioned	\N	\N	\N	\N	2025-01-02 14:56:23.974+00	2025-01-02 14:56:23.974+00	\N	\N
held-7	sim-openstack	provisioned	\N	\N	\N	\N	2025-01-02 14:56:24.475+00	2025-01-02 14:56:24.475+00	\N	\N
openstack	sim-openstack	provisioned	\N	\N	\N	\N	2025-01-02 14:56:15.134+00	2025-01-02 14:56:15.134+00	\N	\N
gone	sim-aws	destroyed	\N	\N	\N	\N	2025-01-02 14:56:16.416+00	2025-01-02 14:56:16.416+00	\N	\N
failed	sim-openstack	failed	invalid	\N	\N	\N	2025-01-02 14:56:16.924+00	2025-01-02 14:56:16.924+00	\N	\N
unanswered	sim-aws	provisioned	\N	\N	\N	\N	2025-01-02 14:56:18.246+00	2025-01-02 14:56:18.246+00	\N	\N
skipped	sim-maas	skipped	conflict	\N	\N	\N	2025-01-02 14:56:19.231+00	2025-01-02 14:56:19.231+00	\N	\N
held-5	sim-openstack	provisioned	\N	\N	\N	\N	2025-01-02 14:56:23.974+00	2025-01-02 14:56:23.974+00	\N	\N
held-6	sim-openstack	provisioned	\N	\N	\N	\N	2025-01-02 14:56:23.974+00	2025-01-02 14:56:23.974+00	\N	\N
held-8	sim-openstack	provisioned	\N	\N	\N	\N	2025-01-02 14:56:24.475+00	2025-01-02 14:56:24.475+00	\N	\N
waiting	sim-openstack	suspended	quota	quota	3000-01-01 00:00:04.825+00	provisioner-service	2025-01-02 14:56:24.543+00	2025-01-02 14:56:24.825+00	sim-openstack/quota/instances	2025-01-02 14:56:24.825+00
building	sim-azure	provisioned	\N	\N	\N	\N	2025-01-02 14:56:27.528+00	2025-01-02 14:56:27.528+00	\N	\N
\.
copy console_session from stdin;
\.
copy due_step from stdin;
\.
copy fleet_member from stdin;
aws	golden
azure	golden
maas	golden
gone	golden
openstack	golden
failed	golden
unanswered	golden
skipped	golden
held-1	golden
held-2	golden
held-3	golden
held-4	golden
held-7	golden
held-5	golden
held-6	golden
held-8	golden
waiting	golden
building	unfinished
\.
copy flyway_schema_history from stdin;
0	\N	<< Flyway Schema Creation >>	SCHEMA	"request"	\N	request	2025-01-02 14:56:00.520777	0	t
1	1	journal and outbox	SQL	db/migration/V1__journal_and_outbox.sql	1028185074	request	2025-01-02 14:56:00.688789	45	t
2	3	requests	SQL	db/migration/V3__requests.sql	-2110802055	request	2025-01-02 14:56:00.819315	29	t
3	5	census	SQL	db/migration/V5__census.sql	-506915717	request	2025-01-02 14:56:00.906362	15	t
\.
copy installation from stdin;
t	4f2ba278-fd2a-4323-98f1-1624e5fc481c
\.
copy journal from stdin;
azure	{"name":"azure","version":3,"seen":{"request-service":1,"provisioner-service":3},"machine":{"name":"azure","order":{"uid":"18955871-cda3-4985-9fd8-a8f5b34364f9","installation":"4f2ba278-fd2a-4323-98f1-1624e5fc481c","fleet":"golden","revision":1,"spec":{"account":"sim-azure","choices":{"sizes":["Standard_B2s"],"zones":[],"networks":["private"],"firstPlace":0},"build":{"image":"Canonical:ubuntu-24_04-lts:server:latest","securityGroups":[],"sshKey":"ssh-ed25519 AAAAexample","volumes":[{"sizeGb":10}],"publicIp":true,"options":{"cloud":"azure","os":"linux","adminUser":"azureuser","backendPools":[]}},"labels":{},"protect":false,"whenBusy":"wait"},"at":"2025-01-02T14:56:07.432Z","destroy":false},"phase":"provisioned","since":"2025-01-02T14:56:10.953Z","attempts":1,"attempt":{"token":"6aaa6e0f-1ffe-4bab-a5fd-19a69af7b9d6","launch":{"identity":"https://127.0.0.1:8093 subscription e9a958e3-a958-34bc-ab6a-17370d017e53 group fleet location westus2","placement":{"size":"Standard_B2s","network":"private"},"imageId":"Canonical:ubuntu-24_04-lts:server:24.04.10","ids":{"subnet":"/subscriptions/e9a958e3-a958-34bc-ab6a-17370d017e53/resourceGroups/fleet/providers/Microsoft.Network/virtualNetworks/main/subnets/private"},"demand":{"PublicIPAddresses":1,"cores":2,"standardBSFamily":2,"virtualMachines":1}},"patience":{"settleTime":"PT10S","buildTimeout":"PT45M","deleteTimeout":"PT5M"},"stage":"running","since":"2025-01-02T14:56:10.953Z","instance":{"id":"/subscriptions/e9a958e3-a958-34bc-ab6a-17370d017e53/resourceGroups/fleet/providers/Microsoft.Compute/virtualMachines/azure-6aaa6e0f1ffe4baba5fd19a69af7b9d6","state":"running","privateAddress":"10.0.0.4","publicAddress":"198.18.0.1"},"seen":true,"labels":{},"warnings":[]},"budget":{"streaks":{},"tried":[],"suspensions":0},"urged":false},"unread":[],"requestOffset":-1}
maas	{"name":"maas","version":7,"seen":{"request-service":1,"provisioner-service":3},"machine":{"name":"maas","order":{"uid":"775b9cbe-05a7-423d-bc66-709a2756967a","installation":"4f2ba278-fd2a-4323-98f1-1624e5fc481c","fleet":"golden","revision":1,"spec":{"account":"sim-maas","choices":{"sizes":[],"zones":[],"networks":[],"firstPlace":0},"build":{"image":"noble","securityGroups":[],"volumes":[],"options":{"cloud":"maas","selector":{"tags":["small"]},"deploy":true,"erase":"none","interfaces":[]}},"labels":{},"protect":false,"whenBusy":"wait"},"at":"2025-01-02T14:56:07.672Z","destroy":false},"phase":"provisioned","since":"2025-01-02T14:56:12.143Z","attempts":1,"attempt":{"token":"ab7511c9-f34d-4c70-8dd7-cb99c7e821df","launch":{"identity":"http://127.0.0.1:8094/MAAS as muster","placement":{},"imageId":"ubuntu/noble","ids":{"node":"m00001"},"demand":{}},"patience":{"settleTime":"PT10S","buildTimeout":"PT45M","deleteTimeout":"PT5M"},"stage":"running","since":"2025-01-02T14:56:12.143Z","instance":{"id":"m00001","state":"Deployed","zone":"az1","privateAddress":"10.0.0.10"},"seen":true,"labels":{},"warnings":[]},"budget":{"streaks":{},"tried":[],"suspensions":0},"urged":false},"unread":[],"requestOffset":-1}
openstack	{"name":"openstack","version":9,"seen":{"request-service":2,"provisioner-service":8},"machine":{"name":"openstack","order":{"uid":"b98bd895-cf9a-4734-adab-5aa627280151","installation":"4f2ba278-fd2a-4323-98f1-1624e5fc481c","fleet":"golden","revision":1,"spec":{"account":"sim-openstack","choices":{"sizes":["small"],"zones":[],"networks":["private"],"firstPlace":0},"build":{"image":"base","securityGroups":[],"volumes":[{"sizeGb":10}],"publicIp":true,"options":{"cloud":"openstack"}},"labels":{},"protect":false,"whenBusy":"wait"},"at":"2025-01-02T14:56:12.347Z","destroy":false},"phase":"provisioned","since":"2025-01-02T14:56:15.134Z","attempts":1,"attempt":{"token":"1b45e2b9-f20f-47ee-aca3-9e19d7e077a2","launch":{"identity":"http://127.0.0.1:8091/identity/v3 region RegionOne project 574682eda91b3349a966f592e77d51e9","placement":{"size":"small","network":"private"},"imageId":"0c1e50c5-ee66-3494-9741-cc36760c20dd","ids":{"flavor":"small","floatingNetwork":"30280445-3660-3cbe-a626-7edfb3ddffa6","network":"c2520d64-0fb4-32ce-b887-5bb34b3bca7d"},"demand":{"cores":1,"floatingips":1,"gigabytes":10,"instances":1,"ports":1,"ram":512,"volumes":1}},"patience":{"settleTime":"PT10S","buildTimeout":"PT20M","deleteTimeout":"PT5M"},"stage":"running","since":"2025-01-02T14:56:15.134Z","instance":{"id":"78aa9eb9-6115-4d08-b19c-792344c6c909","state":"ACTIVE","zone":"az1","privateAddress":"10.0.0.3","publicAddress":"198.18.0.3"},"seen":true,"labels":{},"warnings":[]},"budget":{"streaks":{},"tried":[],"suspensions":0},"urged":false},"unread":[],"requestOffset":-1}
gone	{"name":"gone","version":6,"seen":{"request-service":2,"provisioner-service":5},"machine":{"name":"gone","order":{"uid":"f0b7f1ed-f1bb-4605-b785-ccde66e5ac8c","installation":"4f2ba278-fd2a-4323-98f1-1624e5fc481c","fleet":"golden","revision":2,"spec":{"account":"sim-aws","choices":{"sizes":["t3.small"],"zones":["us-east-1a"],"networks":["private"],"firstPlace":0},"build":{"image":"base","securityGroups":[],"volumes":[{"sizeGb":10}],"publicIp":true,"options":{"cloud":"aws","spot":false}},"labels":{},"protect":false,"whenBusy":"wait"},"at":"2025-01-02T14:56:15.742Z","destroy":true},"phase":"destroyed","since":"2025-01-02T14:56:16.416Z","attempts":1,"budget":{"streaks":{},"tried":[],"suspensions":0},"urged":false},"unread":[],"requestOffset":-1}
aws	{"name":"aws","version":10,"seen":{"request-service":2,"provisioner-service":5},"machine":{"name":"aws","order":{"uid":"4c476103-4064-43e0-810b-aa5304507740","installation":"4f2ba278-fd2a-4323-98f1-1624e5fc481c","fleet":"golden","revision":2,"spec":{"account":"sim-aws","choices":{"sizes":["t3.small"],"zones":["us-east-1a"],"networks":["private"],"firstPlace":0},"build":{"image":"base","securityGroups":[],"volumes":[{"sizeGb":10}],"publicIp":true,"options":{"cloud":"aws","spot":false}},"labels":{"team":"shop"},"protect":false,"whenBusy":"wait"},"at":"2025-01-02T14:56:12.254Z","destroy":false},"phase":"provisioned","since":"2025-01-02T14:56:10.913Z","attempts":1,"attempt":{"token":"8f2294a2-7888-457c-9bcd-5e05b05c576e","launch":{"identity":"http://127.0.0.1:8092 region us-east-1 account 111122223333","placement":{"size":"t3.small","zone":"us-east-1a","network":"private"},"imageId":"ami-0593616de15333c0f","ids":{"imageDisks":"/dev/xvda=8","subnet":"subnet-0e8593bf440283877","volumeDevices":"/dev/sdf"},"demand":{"gp3 storage":18,"interfaces":1,"standard vcpus":2,"t3.small instances":1}},"patience":{"settleTime":"PT10S","buildTimeout":"PT20M","deleteTimeout":"PT5M"},"stage":"running","since":"2025-01-02T14:56:10.913Z","formerSpec":{"account":"sim-aws","choices":{"sizes":["t3.small"],"zones":["us-east-1a"],"networks":["private"],"firstPlace":0},"build":{"image":"base","securityGroups":[],"volumes":[{"sizeGb":10}],"publicIp":true,"options":{"cloud":"aws","spot":false}},"labels":{},"protect":false,"whenBusy":"wait"},"instance":{"id":"i-0d7955e628ff8424b","state":"running","zone":"us-east-1a","privateAddress":"10.1.0.5","publicAddress":"198.18.0.1"},"seen":true,"labels":{"team":"shop"},"warnings":[]},"budget":{"streaks":{},"tried":[],"suspensions":0},"urged":false},"unread":[],"requestOffset":-1}
held-5	{"name":"held-5","version":4,"seen":{"request-service":1,"provisioner-service":4},"machine":{"name":"held-5","order":{"uid":"8134de30-f675-4f43-9d70-636637fe7ad4","installation":"4f2ba278-fd2a-4323-98f1-1624e5fc481c","fleet":"golden","revision":1,"spec":{"account":"sim-openstack","choices":{"sizes":["small"],"zones":[],"networks":["private"],"firstPlace":0},"build":{"image":"base","securityGroups":[],"volumes":[],"options":{"cloud":"openstack"}},"labels":{},"protect":false,"whenBusy":"wait"},"at":"2025-01-02T14:56:20.997Z","destroy":false},"phase":"provisioned","since":"2025-01-02T14:56:23.974Z","attempts":1,"attempt":{"token":"bb03e5df-b3bb-4dc8-9665-5bf4f1dfec89","launch":{"identity":"http://127.0.0.1:8091/identity/v3 region RegionOne project 574682eda91b3349a966f592e77d51e9","placement":{"size":"small","network":"private"},"imageId":"0c1e50c5-ee66-3494-9741-cc36760c20dd","ids":{"flavor":"small","network":"c2520d64-0fb4-32ce-b887-5bb34b3bca7d"},"demand":{"cores":1,"instances":1,"ports":1,"ram":512}},"patience":{"settleTime":"PT10S","buildTimeout":"PT20M","deleteTimeout":"PT5M"},"stage":"running","since":"2025-01-02T14:56:23.974Z","instance":{"id":"35399621-14b5-41a0-8b6c-af2bf07beb97","state":"ACTIVE","zone":"az1","privateAddress":"10.0.0.8"},"seen":true,"labels":{},"warnings":[]},"budget":{"streaks":{},"tried":[],"suspensions":0},"urged":false},"unread":[],"requestOffset":-1}
held-1	{"name":"held-1","version":17,"seen":{"request-service":2,"provisioner-service":9,"classifier-service":2},"machine":{"name":"held-1","order":{"uid":"598c1cc0-a8d1-461e-9492-7ffa76ce1587","installation":"4f2ba278-fd2a-4323-98f1-1624e5fc481c","fleet":"golden","revision":2,"spec":{"account":"sim-openstack","choices":{"sizes":["small"],"zones":[],"networks":["private"],"firstPlace":0},"build":{"image":"base","securityGroups":[],"volumes":[],"options":{"cloud":"openstack"}},"labels":{},"protect":false,"whenBusy":"wait"},"at":"2025-01-02T14:56:20.765Z","destroy":false},"phase":"provisioned","since":"2025-01-02T14:56:22.960Z","attempts":3,"attempt":{"token":"67d31ca1-80f2-4581-9d74-a327560a4981","launch":{"identity":"http://127.0.0.1:8091/identity/v3 region RegionOne project 574682eda91b3349a966f592e77d51e9","placement":{"size":"small","network":"private"},"imageId":"0c1e50c5-ee66-3494-9741-cc36760c20dd","ids":{"flavor":"small","network":"c2520d64-0fb4-32ce-b887-5bb34b3bca7d"},"demand":{"cores":1,"instances":1,"ports":1,"ram":512}},"patience":{"settleTime":"PT10S","buildTimeout":"PT20M","deleteTimeout":"PT5M"},"stage":"running","since":"2025-01-02T14:56:22.960Z","instance":{"id":"07845897-5830-4b4b-826c-b7759041a19b","state":"ACTIVE","zone":"az1","privateAddress":"10.0.0.4"},"seen":true,"labels":{},"warnings":[]},"budget":{"streaks":{},"tried":[],"suspensions":0},"urged":false},"unread":[],"requestOffset":-1}
unanswered	{"name":"unanswered","version":16,"seen":{"request-service":1,"provisioner-service":4,"classifier-service":1},"machine":{"name":"unanswered","order":{"uid":"dd3e76d9-bd3d-4699-9081-b687505cd6ed","installation":"4f2ba278-fd2a-4323-98f1-1624e5fc481c","fleet":"golden","revision":1,"spec":{"account":"sim-aws","choices":{"sizes":["t3.small"],"zones":["us-east-1a"],"networks":["private"],"firstPlace":0},"build":{"image":"base","securityGroups":[],"volumes":[{"sizeGb":10}],"publicIp":true,"options":{"cloud":"aws","spot":false}},"labels":{},"protect":false,"whenBusy":"wait"},"at":"2025-01-02T14:56:17.076Z","destroy":false},"phase":"provisioned","since":"2025-01-02T14:56:18.246Z","attempts":1,"attempt":{"token":"2ac2920e-b2d4-481b-9979-49ab666d054b","launch":{"identity":"http://127.0.0.1:8092 region us-east-1 account 111122223333","placement":{"size":"t3.small","zone":"us-east-1a","network":"private"},"imageId":"ami-0593616de15333c0f","ids":{"imageDisks":"/dev/xvda=8","subnet":"subnet-0e8593bf440283877","volumeDevices":"/dev/sdf"},"demand":{"gp3 storage":18,"interfaces":1,"standard vcpus":2,"t3.small instances":1}},"patience":{"settleTime":"PT10S","buildTimeout":"PT20M","deleteTimeout":"PT5M"},"stage":"running","since":"2025-01-02T14:56:18.246Z","instance":{"id":"i-0e924860efc884f53","state":"running","zone":"us-east-1a","privateAddress":"10.1.0.7","publicAddress":"198.18.0.3"},"seen":true,"labels":{},"warnings":[],"foundAt":"2025-01-02T14:56:17.246Z"},"budget":{"streaks":{},"tried":[],"suspensions":0},"urged":false},"unread":[],"requestOffset":-1}
skipped	{"name":"skipped","version":7,"seen":{"request-service":1,"provisioner-service":1,"classifier-service":1},"machine":{"name":"skipped","order":{"uid":"c4354dd4-f500-48ab-8413-1072a4c1af93","installation":"4f2ba278-fd2a-4323-98f1-1624e5fc481c","fleet":"golden","revision":1,"spec":{"account":"sim-maas","choices":{"sizes":[],"zones":[],"networks":[],"firstPlace":0},"build":{"image":"noble","securityGroups":[],"volumes":[],"options":{"cloud":"maas","selector":{"hostname":"node20","tags":[]},"deploy":true,"erase":"none","interfaces":[]}},"labels":{},"protect":false,"whenBusy":"skip"},"at":"2025-01-02T14:56:19.025Z","destroy":false},"phase":"skipped","since":"2025-01-02T14:56:19.231Z","attempts":0,"setback":{"id":1,"at":"2025-01-02T14:56:19.159Z","failure":{"during":"prepare","error":{"operation":"create","code":"Muster.Busy","message":"Node node20 is in state Deployed, and only a Ready node can be taken.","details":[]},"outcome":"none","placement":{},"demand":{}},"verdict":{"verdict":"skip","diagnosis":{"category":"conflict","rule":"muster.busy","advice":"Release or repair the node. A waiting machine resumes by itself; a skipped one when it is applied again.","anotherSizeMayHelp":false}}},"budget":{"streaks":{"conflict":{"failures":1,"since":"2025-01-02T14:56:19.159Z"}},"tried":[],"suspensions":0},"urged":false},"unread":[],"requestOffset":0}
failed	{"name":"failed","version":4,"seen":{"request-service":1,"provisioner-service":3,"classifier-service":1},"machine":{"name":"failed","order":{"uid":"825c53c5-b7c6-4dcc-9bad-2ffbd89cbfbf","installation":"4f2ba278-fd2a-4323-98f1-1624e5fc481c","fleet":"golden","revision":1,"spec":{"account":"sim-openstack","choices":{"sizes":["small"],"zones":[],"networks":["private"],"firstPlace":0},"build":{"image":"base","securityGroups":[],"volumes":[],"options":{"cloud":"openstack"}},"labels":{},"protect":false,"whenBusy":"wait"},"at":"2025-01-02T14:56:16.754Z","destroy":false},"phase":"failed","since":"2025-01-02T14:56:16.924Z","attempts":1,"setback":{"id":2,"at":"2025-01-02T14:56:16.859Z","failure":{"during":"create","error":{"operation":"create","status":400,"code":"badRequest","message":"Flavor's disk is too small for requested image.","details":[]},"outcome":"none","placement":{"size":"small","network":"private"},"demand":{"cores":1,"instances":1,"ports":1,"ram":512}},"verdict":{"verdict":"abandon","diagnosis":{"category":"invalid","rule":"openstack.flavor-too-small","advice":"Choose a larger size or diskGb in the fleet file, and apply it.","anotherSizeMayHelp":false}}},"budget":{"streaks":{"invalid":{"failures":1,"since":"2025-01-02T14:56:16.859Z"}},"tried":[],"suspensions":0},"urged":false},"unread":[],"requestOffset":-1}
held-7	{"name":"held-7","version":22,"seen":{"request-service":1,"provisioner-service":5},"machine":{"name":"held-7","order":{"uid":"97ecc122-c354-4500-9dfa-4705443d4aad","installation":"4f2ba278-fd2a-4323-98f1-1624e5fc481c","fleet":"golden","revision":1,"spec":{"account":"sim-openstack","choices":{"sizes":["small"],"zones":[],"networks":["private"],"firstPlace":0},"build":{"image":"base","securityGroups":[],"volumes":[],"options":{"cloud":"openstack"}},"labels":{},"protect":false,"whenBusy":"wait"},"at":"2025-01-02T14:56:20.997Z","destroy":false},"phase":"provisioned","since":"2025-01-02T14:56:24.475Z","attempts":1,"attempt":{"token":"4491e688-b6c4-434c-9920-76872111435f","launch":{"identity":"http://127.0.0.1:8091/identity/v3 region RegionOne project 574682eda91b3349a966f592e77d51e9","placement":{"size":"small","network":"private"},"imageId":"0c1e50c5-ee66-3494-9741-cc36760c20dd","ids":{"flavor":"small","network":"c2520d64-0fb4-32ce-b887-5bb34b3bca7d"},"demand":{"cores":1,"instances":1,"ports":1,"ram":512}},"patience":{"settleTime":"PT10S","buildTimeout":"PT20M","deleteTimeout":"PT5M"},"stage":"running","since":"2025-01-02T14:56:24.475Z","instance":{"id":"992ff333-7d72-43e1-b548-ea0c48d9f489","state":"ACTIVE","zone":"az1","privateAddress":"10.0.0.10"},"seen":true,"labels":{},"warnings":[]},"budget":{"streaks":{},"tried":[],"suspensions":0},"urged":false},"unread":[],"requestOffset":-1}
held-8	{"name":"held-8","version":22,"seen":{"request-service":1,"provisioner-service":4},"machine":{"name":"held-8","order":{"uid":"0d5fb012-5169-4bbc-84fa-e8699d24e517","installation":"4f2ba278-fd2a-4323-98f1-1624e5fc481c","fleet":"golden","revision":1,"spec":{"account":"sim-openstack","choices":{"sizes":["small"],"zones":[],"networks":["private"],"firstPlace":0},"build":{"image":"base","securityGroups":[],"volumes":[],"options":{"cloud":"openstack"}},"labels":{},"protect":false,"whenBusy":"wait"},"at":"2025-01-02T14:56:20.997Z","destroy":false},"phase":"provisioned","since":"2025-01-02T14:56:24.475Z","attempts":1,"attempt":{"token":"1c06a829-f081-4237-94c6-93e3fa958711","launch":{"identity":"http://127.0.0.1:8091/identity/v3 region RegionOne project 574682eda91b3349a966f592e77d51e9","placement":{"size":"small","network":"private"},"imageId":"0c1e50c5-ee66-3494-9741-cc36760c20dd","ids":{"flavor":"small","network":"c2520d64-0fb4-32ce-b887-5bb34b3bca7d"},"demand":{"cores":1,"instances":1,"ports":1,"ram":512}},"patience":{"settleTime":"PT10S","buildTimeout":"PT20M","deleteTimeout":"PT5M"},"stage":"running","since":"2025-01-02T14:56:24.475Z","instance":{"id":"8a4ecbaa-f0fb-417e-9b7e-b0fc897c08af","state":"ACTIVE","zone":"az1","privateAddress":"10.0.0.11"},"seen":true,"labels":{},"warnings":[]},"budget":{"streaks":{},"tried":[],"suspensions":0},"urged":false},"unread":[],"requestOffset":-1}
held-3	{"name":"held-3","version":8,"seen":{"request-service":1,"provisioner-service":4},"machine":{"name":"held-3","order":{"uid":"db6ebd02-6d74-4b39-9ecc-b8c5025f34d0","installation":"4f2ba278-fd2a-4323-98f1-1624e5fc481c","fleet":"golden","revision":1,"spec":{"account":"sim-openstack","choices":{"sizes":["small"],"zones":[],"networks":["private"],"firstPlace":0},"build":{"image":"base","securityGroups":[],"volumes":[],"options":{"cloud":"openstack"}},"labels":{},"protect":false,"whenBusy":"wait"},"at":"2025-01-02T14:56:20.997Z","destroy":false},"phase":"provisioned","since":"2025-01-02T14:56:23.471Z","attempts":1,"attempt":{"token":"e00a8cfe-c0bc-44c8-bbf8-c9f1b2b84a03","launch":{"identity":"http://127.0.0.1:8091/identity/v3 region RegionOne project 574682eda91b3349a966f592e77d51e9","placement":{"size":"small","network":"private"},"imageId":"0c1e50c5-ee66-3494-9741-cc36760c20dd","ids":{"flavor":"small","network":"c2520d64-0fb4-32ce-b887-5bb34b3bca7d"},"demand":{"cores":1,"instances":1,"ports":1,"ram":512}},"patience":{"settleTime":"PT10S","buildTimeout":"PT20M","deleteTimeout":"PT5M"},"stage":"running","since":"2025-01-02T14:56:23.471Z","instance":{"id":"4db0beeb-8952-4842-a284-8785c224e6bb","state":"ACTIVE","zone":"az1","privateAddress":"10.0.0.6"},"seen":true,"labels":{},"warnings":[]},"budget":{"streaks":{},"tried":[],"suspensions":0},"urged":false},"unread":[],"requestOffset":-1}
held-2	{"name":"held-2","version":4,"seen":{"request-service":1,"provisioner-service":4},"machine":{"name":"held-2","order":{"uid":"ab281c10-7418-4e4b-b369-6e67bbb07475","installation":"4f2ba278-fd2a-4323-98f1-1624e5fc481c","fleet":"golden","revision":1,"spec":{"account":"sim-openstack","choices":{"sizes":["small"],"zones":[],"networks":["private"],"firstPlace":0},"build":{"image":"base","securityGroups":[],"volumes":[],"options":{"cloud":"openstack"}},"labels":{},"protect":false,"whenBusy":"wait"},"at":"2025-01-02T14:56:20.997Z","destroy":false},"phase":"provisioned","since":"2025-01-02T14:56:23.471Z","attempts":1,"attempt":{"token":"be1eac1d-7682-4688-a1e9-4c21bb08822b","launch":{"identity":"http://127.0.0.1:8091/identity/v3 region RegionOne project 574682eda91b3349a966f592e77d51e9","placement":{"size":"small","network":"private"},"imageId":"0c1e50c5-ee66-3494-9741-cc36760c20dd","ids":{"flavor":"small","network":"c2520d64-0fb4-32ce-b887-5bb34b3bca7d"},"demand":{"cores":1,"instances":1,"ports":1,"ram":512}},"patience":{"settleTime":"PT10S","buildTimeout":"PT20M","deleteTimeout":"PT5M"},"stage":"running","since":"2025-01-02T14:56:23.471Z","instance":{"id":"8339e608-b563-4805-acef-c4d33f0282fd","state":"ACTIVE","zone":"az1","privateAddress":"10.0.0.5"},"seen":true,"labels":{},"warnings":[]},"budget":{"streaks":{},"tried":[],"suspensions":0},"urged":false},"unread":[],"requestOffset":-1}
held-4	{"name":"held-4","version":9,"seen":{"request-service":1,"provisioner-service":4},"machine":{"name":"held-4","order":{"uid":"c926a7b0-fe58-4399-aea3-8c7d7753eb13","installation":"4f2ba278-fd2a-4323-98f1-1624e5fc481c","fleet":"golden","revision":1,"spec":{"account":"sim-openstack","choices":{"sizes":["small"],"zones":[],"networks":["private"],"firstPlace":0},"build":{"image":"base","securityGroups":[],"volumes":[],"options":{"cloud":"openstack"}},"labels":{},"protect":false,"whenBusy":"wait"},"at":"2025-01-02T14:56:20.997Z","destroy":false},"phase":"provisioned","since":"2025-01-02T14:56:23.974Z","attempts":1,"attempt":{"token":"0bb789be-d554-4071-acc3-02d336d5a702","launch":{"identity":"http://127.0.0.1:8091/identity/v3 region RegionOne project 574682eda91b3349a966f592e77d51e9","placement":{"size":"small","network":"private"},"imageId":"0c1e50c5-ee66-3494-9741-cc36760c20dd","ids":{"flavor":"small","network":"c2520d64-0fb4-32ce-b887-5bb34b3bca7d"},"demand":{"cores":1,"instances":1,"ports":1,"ram":512}},"patience":{"settleTime":"PT10S","buildTimeout":"PT20M","deleteTimeout":"PT5M"},"stage":"running","since":"2025-01-02T14:56:23.974Z","instance":{"id":"d52a3a5b-3968-475e-9cb4-bc63b4173f8b","state":"ACTIVE","zone":"az1","privateAddress":"10.0.0.7"},"seen":true,"labels":{},"warnings":[]},"budget":{"streaks":{},"tried":[],"suspensions":0},"urged":false},"unread":[],"requestOffset":-1}
held-6	{"name":"held-6","version":21,"seen":{"request-service":1,"provisioner-service":4},"machine":{"name":"held-6","order":{"uid":"0e5a267d-6baa-4345-bf22-d67e3e8ee34e","installation":"4f2ba278-fd2a-4323-98f1-1624e5fc481c","fleet":"golden","revision":1,"spec":{"account":"sim-openstack","choices":{"sizes":["small"],"zones":[],"networks":["private"],"firstPlace":0},"build":{"image":"base","securityGroups":[],"volumes":[],"options":{"cloud":"openstack"}},"labels":{},"protect":false,"whenBusy":"wait"},"at":"2025-01-02T14:56:20.997Z","destroy":false},"phase":"provisioned","since":"2025-01-02T14:56:23.974Z","attempts":1,"attempt":{"token":"0540804c-7acd-4866-9d99-7c008320c9a6","launch":{"identity":"http://127.0.0.1:8091/identity/v3 region RegionOne project 574682eda91b3349a966f592e77d51e9","placement":{"size":"small","network":"private"},"imageId":"0c1e50c5-ee66-3494-9741-cc36760c20dd","ids":{"flavor":"small","network":"c2520d64-0fb4-32ce-b887-5bb34b3bca7d"},"demand":{"cores":1,"instances":1,"ports":1,"ram":512}},"patience":{"settleTime":"PT10S","buildTimeout":"PT20M","deleteTimeout":"PT5M"},"stage":"running","since":"2025-01-02T14:56:23.974Z","instance":{"id":"c95194a0-4f08-46cc-99e7-ddbfd5a53058","state":"ACTIVE","zone":"az1","privateAddress":"10.0.0.9"},"seen":true,"labels":{},"warnings":[]},"budget":{"streaks":{},"tried":[],"suspensions":0},"urged":false},"unread":[],"requestOffset":-1}
waiting	{"name":"waiting","version":4,"seen":{"request-service":1,"provisioner-service":3,"classifier-service":1},"machine":{"name":"waiting","order":{"uid":"d595b7fd-9a2a-4e61-9057-8ccad8355556","installation":"4f2ba278-fd2a-4323-98f1-1624e5fc481c","fleet":"golden","revision":1,"spec":{"account":"sim-openstack","choices":{"sizes":["small"],"zones":[],"networks":["private"],"firstPlace":0},"build":{"image":"base","securityGroups":[],"volumes":[],"userData":"v1:TG+rN9YWzmuhNSp/OFhSF5ibQTB140NNYt3TwS/RFqqZPxivzofUqMiSMNlO5A3O0CfUNPxL/kA=","options":{"cloud":"openstack"}},"labels":{},"protect":false,"whenBusy":"wait"},"at":"2025-01-02T14:56:24.543Z","destroy":false},"phase":"suspended","since":"2025-01-02T14:56:24.825Z","attempts":1,"setback":{"id":2,"at":"2025-01-02T14:56:24.789Z","failure":{"during":"create","error":{"operation":"create","status":403,"code":"forbidden","message":"Quota exceeded for instances: Requested 1, but already used 9 of 9 instances","details":[],"requestId":"req-18602970-50a4-414f-b348-d292ac7a05b9"},"outcome":"none","placement":{"size":"small","network":"private"},"demand":{"cores":1,"instances":1,"ports":1,"ram":512}},"verdict":{"verdict":"suspend","diagnosis":{"category":"quota","rule":"openstack.quota-compute","advice":"Raise the project's compute quota or delete servers. The machine resumes by itself once there is room.","limit":{"resource":"instances","used":9,"max":9},"anotherSizeMayHelp":false},"hold":{"account":"sim-openstack","kind":"quota","subject":"instances"},"since":"2025-01-02T14:56:24.825Z","probeInterval":"PT10S"}},"budget":{"streaks":{"quota":{"failures":1,"since":"2025-01-02T14:56:24.789Z"}},"tried":[],"suspensions":1},"urged":false},"unread":[],"requestOffset":-1}
building	{"name":"building","version":13,"seen":{"request-service":1,"provisioner-service":3},"machine":{"name":"building","order":{"uid":"aec46062-5e24-49ff-bd26-db05622debd1","installation":"4f2ba278-fd2a-4323-98f1-1624e5fc481c","fleet":"unfinished","revision":1,"spec":{"account":"sim-azure","choices":{"sizes":["Standard_B2s"],"zones":[],"networks":["private"],"firstPlace":0},"build":{"image":"Canonical:ubuntu-24_04-lts:server:latest","securityGroups":[],"sshKey":"ssh-ed25519 AAAAexample","volumes":[{"sizeGb":10}],"publicIp":true,"options":{"cloud":"azure","os":"linux","adminUser":"azureuser","backendPools":[]}},"labels":{},"protect":false,"whenBusy":"wait"},"at":"2025-01-02T14:56:25.764Z","destroy":false},"phase":"provisioned","since":"2025-01-02T14:56:27.528Z","attempts":1,"attempt":{"token":"4a104462-5022-4cd5-a54d-1606c3308efc","launch":{"identity":"https://127.0.0.1:8093 subscription e9a958e3-a958-34bc-ab6a-17370d017e53 group fleet location westus2","placement":{"size":"Standard_B2s","network":"private"},"imageId":"Canonical:ubuntu-24_04-lts:server:24.04.10","ids":{"subnet":"/subscriptions/e9a958e3-a958-34bc-ab6a-17370d017e53/resourceGroups/fleet/providers/Microsoft.Network/virtualNetworks/main/subnets/private"},"demand":{"PublicIPAddresses":1,"cores":2,"standardBSFamily":2,"virtualMachines":1}},"patience":{"settleTime":"PT10S","buildTimeout":"PT45M","deleteTimeout":"PT5M"},"stage":"running","since":"2025-01-02T14:56:27.528Z","instance":{"id":"/subscriptions/e9a958e3-a958-34bc-ab6a-17370d017e53/resourceGroups/fleet/providers/Microsoft.Compute/virtualMachines/building-4a10446250224cd5a54d1606c3308efc","state":"running","privateAddress":"10.0.0.5","publicAddress":"198.18.0.2"},"seen":true,"labels":{},"warnings":[]},"budget":{"streaks":{},"tried":[],"suspensions":0},"urged":false},"unread":[],"requestOffset":-1}
\.
copy obeyed_request from stdin;
33a57238-ee4b-458a-9360-d05ba1ab9576	2025-01-02 14:56:15.739967+00	36c22887dae59a62ed4b1d65c00f07fe	{"requestId":"33a57238-ee4b-458a-9360-d05ba1ab9576","accepted":true,"problem":null,"machines":[{"name":"gone","fleet":"golden","uid":"f0b7f1ed-f1bb-4605-b785-ccde66e5ac8c","revision":2,"changed":true}]}
through-kafka	2025-01-02 14:56:19.009708+00	8127f8661679df8781bc0425b1961f69	{"requestId":"through-kafka","accepted":true,"problem":null,"machines":[{"name":"skipped","fleet":"golden","uid":"c4354dd4-f500-48ab-8413-1072a4c1af93","revision":1,"changed":true}]}
ad5159dd-4f1c-4d2a-9c2e-81716a8d6305	2025-01-02 14:56:20.764694+00	43131fd6c832640fb70a79a6ab913bd0	{"requestId":"ad5159dd-4f1c-4d2a-9c2e-81716a8d6305","accepted":true,"problem":null,"machines":[{"name":"held-1","fleet":"golden","uid":"598c1cc0-a8d1-461e-9492-7ffa76ce1587","revision":2,"changed":true}]}
\.
copy outbox from stdin;
\.
copy topic_offset from stdin;
muster.events	3	4
muster.events	9	10
muster.events	1	7
muster.requests	0	2
muster.events	11	8
muster.events	0	5
muster.events	4	5
muster.events	7	23
muster.events	10	23
muster.events	6	5
muster.accounts	0	11
muster.events	5	14
\.
copy troubled_machine from stdin;
failed
skipped
waiting
\.
select setval('outbox_id_seq', 25);
