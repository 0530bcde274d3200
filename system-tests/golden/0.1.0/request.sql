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
);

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
sim-aws	{"name":"sim-aws","cloud":"aws","state":"working","since":"2025-01-02T10:13:15.772Z","paused":false,"error":null,"fileProblem":null,"strays":[]}
sim-azure	{"name":"sim-azure","cloud":"azure","state":"working","since":"2025-01-02T10:13:15.845Z","paused":false,"error":null,"fileProblem":null,"strays":[]}
sim-openstack	{"name":"sim-openstack","cloud":"openstack","state":"working","since":"2025-01-02T10:13:44.297Z","paused":false,"error":null,"fileProblem":null,"strays":[]}
sim-maas	{"name":"sim-maas","cloud":"maas","state":"working","since":"2025-01-02T10:13:14.618Z","paused":true,"error":null,"fileProblem":null,"strays":[]}
\.
copy census from stdin;
held-1	sim-openstack	provisioned	\N	\N	\N	\N	2025-01-02 10:13:57.807+00	2025-01-02 10:13:57.807+00	\N	\N
held-2	sim-openstack	provisioned	\N	\N	\N	\N	2025-01-02 10:13:58.322+00	2025-01-02 10:13:58.322+00	\N	\N
held-3	sim-openstack	provisioned	\N	\N	\N	\N	2025-01-02 10:13:58.842+00	2025-01-02 10:13:58.842+00	\N	\N
maas	sim-maas	provisioned	\N	\N	\N	\N	2025-01-02 10:13:29.565+00	2025-01-02 10:13:29.565+00	\N	\N
azure	sim-azure	provisioned	\N	\N	\N	\N	2025-01-02 10:13:30.052+00	2025-01-02 10:13:30.052+00	\N	\N
waiting	sim-openstack	suspended	quota	quota	3000-01-01 00:00:00+00	provisioner-service	2025-01-02 10:13:59.056+00	2025-01-02 10:13:59.558+00	sim-openstack/quota/instances	2025-01-02 10:13:59.558+00
aws	sim-aws	provisioned	\N	\N	\N	\N	2025-01-02 10:13:28.583+00	2025-01-02 10:13:28.583+00	\N	\N
building	sim-azure	provisioned	\N	\N	\N	\N	2025-01-02 10:14:04.009+00	2025-01-02 10:14:04.009+00	\N	\N
openstack	sim-openstack	provisioned	\N	\N	\N	\N	2025-01-02 10:13:34.46+00	2025-01-02 10:13:34.46+00	\N	\N
gone	sim-aws	destroyed	\N	\N	\N	\N	2025-01-02 10:13:37.597+00	2025-01-02 10:13:37.597+00	\N	\N
failed	sim-openstack	failed	invalid	\N	\N	\N	2025-01-02 10:13:38.862+00	2025-01-02 10:13:38.862+00	\N	\N
unanswered	sim-aws	provisioned	\N	\N	\N	\N	2025-01-02 10:13:41.013+00	2025-01-02 10:13:41.013+00	\N	\N
skipped	sim-maas	skipped	conflict	\N	\N	\N	2025-01-02 10:13:42.521+00	2025-01-02 10:13:42.521+00	\N	\N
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
waiting	golden
building	unfinished
\.
copy flyway_schema_history from stdin;
0	\N	<< Flyway Schema Creation >>	SCHEMA	"request"	\N	request	2025-01-02 10:12:57.65767	0	t
1	1	journal and outbox	SQL	db/migration/V1__journal_and_outbox.sql	1620792813	request	2025-01-02 10:12:57.884047	46	t
2	3	requests	SQL	db/migration/V3__requests.sql	-2110802055	request	2025-01-02 10:12:58.072792	68	t
3	5	census	SQL	db/migration/V5__census.sql	-506915717	request	2025-01-02 10:12:58.219064	23	t
\.
copy installation from stdin;
t	26a29a4e-729e-4e48-a5e2-de861af0b456
\.
copy journal from stdin;
azure	{"name":"azure","version":3,"seen":{"request-service":1,"provisioner-service":3},"machine":{"name":"azure","order":{"uid":"f7bc384c-73d2-447c-93ca-af19cc0493dc","installation":"26a29a4e-729e-4e48-a5e2-de861af0b456","fleet":"golden","revision":1,"spec":{"account":"sim-azure","choices":{"sizes":["Standard_B2s"],"zones":[],"networks":["private"],"firstPlace":0},"build":{"image":"Canonical:ubuntu-24_04-lts:server:latest","securityGroups":[],"sshKey":"ssh-ed25519 AAAAexample","volumes":[{"sizeGb":10}],"publicIp":true,"options":{"cloud":"azure","os":"linux","adminUser":"azureuser","backendPools":[]}},"labels":{},"protect":false,"whenBusy":"wait"},"at":"2025-01-02T10:13:19.056Z","destroy":false},"phase":"provisioned","since":"2025-01-02T10:13:30.052Z","attempts":1,"attempt":{"token":"0cc16151-859a-4b4d-932a-30457dbad2c8","launch":{"identity":"https://127.0.0.1:8093 subscription e9a958e3-a958-34bc-ab6a-17370d017e53 group fleet location westus2","placement":{"size":"Standard_B2s","network":"private"},"imageId":"Canonical:ubuntu-24_04-lts:server:24.04.10","ids":{"subnet":"/subscriptions/e9a958e3-a958-34bc-ab6a-17370d017e53/resourceGroups/fleet/providers/Microsoft.Network/virtualNetworks/main/subnets/private"},"demand":{"PublicIPAddresses":1,"cores":2,"standardBSFamily":2,"virtualMachines":1}},"patience":{"settleTime":"PT10S","buildTimeout":"PT45M","deleteTimeout":"PT5M"},"stage":"running","since":"2025-01-02T10:13:30.052Z","instance":{"id":"/subscriptions/e9a958e3-a958-34bc-ab6a-17370d017e53/resourceGroups/fleet/providers/Microsoft.Compute/virtualMachines/azure-0cc16151859a4b4d932a30457dbad2c8","state":"running","privateAddress":"10.0.0.4","publicAddress":"198.18.0.1"},"seen":true,"labels":{},"warnings":[]},"budget":{"streaks":{},"tried":[],"suspensions":0},"urged":false},"unread":[],"requestOffset":-1}
gone	{"name":"gone","version":6,"seen":{"request-service":2,"provisioner-service":5},"machine":{"name":"gone","order":{"uid":"af917a0a-cf59-455c-bc0f-a271c33891d9","installation":"26a29a4e-729e-4e48-a5e2-de861af0b456","fleet":"golden","revision":2,"spec":{"account":"sim-aws","choices":{"sizes":["t3.small"],"zones":["us-east-1a"],"networks":["private"],"firstPlace":0},"build":{"image":"base","securityGroups":[],"volumes":[{"sizeGb":10}],"publicIp":true,"options":{"cloud":"aws","spot":false}},"labels":{},"protect":false,"whenBusy":"wait"},"at":"2025-01-02T10:13:36.557Z","destroy":true},"phase":"destroyed","since":"2025-01-02T10:13:37.597Z","attempts":1,"budget":{"streaks":{},"tried":[],"suspensions":0},"urged":false},"unread":[],"requestOffset":-1}
maas	{"name":"maas","version":7,"seen":{"request-service":1,"provisioner-service":3},"machine":{"name":"maas","order":{"uid":"7d835d97-4445-44bb-92ff-030d0612b87e","installation":"26a29a4e-729e-4e48-a5e2-de861af0b456","fleet":"golden","revision":1,"spec":{"account":"sim-maas","choices":{"sizes":[],"zones":[],"networks":[],"firstPlace":0},"build":{"image":"noble","securityGroups":[],"volumes":[],"options":{"cloud":"maas","selector":{"tags":["small"]},"deploy":true,"erase":"none","interfaces":[]}},"labels":{},"protect":false,"whenBusy":"wait"},"at":"2025-01-02T10:13:19.535Z","destroy":false},"phase":"provisioned","since":"2025-01-02T10:13:29.565Z","attempts":1,"attempt":{"token":"ec8676c7-eedd-4ed1-aaa1-d65dfce8def5","launch":{"identity":"http://127.0.0.1:8094/MAAS as muster","placement":{},"imageId":"ubuntu/noble","ids":{"node":"m00001"},"demand":{}},"patience":{"settleTime":"PT10S","buildTimeout":"PT45M","deleteTimeout":"PT5M"},"stage":"running","since":"2025-01-02T10:13:29.565Z","instance":{"id":"m00001","state":"Deployed","zone":"az1","privateAddress":"10.0.0.10"},"seen":true,"labels":{},"warnings":[]},"budget":{"streaks":{},"tried":[],"suspensions":0},"urged":false},"unread":[],"requestOffset":-1}
failed	{"name":"failed","version":4,"seen":{"request-service":1,"provisioner-service":3,"classifier-service":1},"machine":{"name":"failed","order":{"uid":"11cdcc18-3601-45d8-84b8-c1b15d349642","installation":"26a29a4e-729e-4e48-a5e2-de861af0b456","fleet":"golden","revision":1,"spec":{"account":"sim-openstack","choices":{"sizes":["small"],"zones":[],"networks":["private"],"firstPlace":0},"build":{"image":"base","securityGroups":[],"volumes":[],"options":{"cloud":"openstack"}},"labels":{},"protect":false,"whenBusy":"wait"},"at":"2025-01-02T10:13:38.319Z","destroy":false},"phase":"failed","since":"2025-01-02T10:13:38.862Z","attempts":1,"setback":{"id":2,"at":"2025-01-02T10:13:38.673Z","failure":{"during":"create","error":{"operation":"create","status":400,"code":"badRequest","message":"Flavor's disk is too small for requested image.","details":[]},"outcome":"none","placement":{"size":"small","network":"private"},"demand":{"cores":1,"instances":1,"ports":1,"ram":512}},"verdict":{"verdict":"abandon","diagnosis":{"category":"invalid","rule":"openstack.flavor-too-small","advice":"Choose a larger size or diskGb in the fleet file, and apply it.","anotherSizeMayHelp":false}}},"budget":{"streaks":{"invalid":{"failures":1,"since":"2025-01-02T10:13:38.673Z"}},"tried":[],"suspensions":0},"urged":false},"unread":[],"requestOffset":-1}
aws	{"name":"aws","version":10,"seen":{"request-service":2,"provisioner-service":5},"machine":{"name":"aws","order":{"uid":"e1cfcb0c-600d-482d-8eb5-71d61b0e030c","installation":"26a29a4e-729e-4e48-a5e2-de861af0b456","fleet":"golden","revision":2,"spec":{"account":"sim-aws","choices":{"sizes":["t3.small"],"zones":["us-east-1a"],"networks":["private"],"firstPlace":0},"build":{"image":"base","securityGroups":[],"volumes":[{"sizeGb":10}],"publicIp":true,"options":{"cloud":"aws","spot":false}},"labels":{"team":"shop"},"protect":false,"whenBusy":"wait"},"at":"2025-01-02T10:13:30.613Z","destroy":false},"phase":"provisioned","since":"2025-01-02T10:13:28.583Z","attempts":1,"attempt":{"token":"7317b3de-5c56-4e32-ac04-b0150ddb3369","launch":{"identity":"http://127.0.0.1:8092 region us-east-1 account 111122223333","placement":{"size":"t3.small","zone":"us-east-1a","network":"private"},"imageId":"ami-0593616de15333c0f","ids":{"imageDisks":"/dev/xvda=8","subnet":"subnet-0e8593bf440283877","volumeDevices":"/dev/sdf"},"demand":{"gp3 storage":18,"interfaces":1,"standard vcpus":2,"t3.small instances":1}},"patience":{"settleTime":"PT10S","buildTimeout":"PT20M","deleteTimeout":"PT5M"},"stage":"running","since":"2025-01-02T10:13:28.583Z","formerSpec":{"account":"sim-aws","choices":{"sizes":["t3.small"],"zones":["us-east-1a"],"networks":["private"],"firstPlace":0},"build":{"image":"base","securityGroups":[],"volumes":[{"sizeGb":10}],"publicIp":true,"options":{"cloud":"aws","spot":false}},"labels":{},"protect":false,"whenBusy":"wait"},"instance":{"id":"i-0317b7442f22f46af","state":"running","zone":"us-east-1a","privateAddress":"10.1.0.5","publicAddress":"198.18.0.1"},"seen":true,"labels":{"team":"shop"},"warnings":[]},"budget":{"streaks":{},"tried":[],"suspensions":0},"urged":false},"unread":[],"requestOffset":-1}
openstack	{"name":"openstack","version":9,"seen":{"request-service":2,"provisioner-service":8},"machine":{"name":"openstack","order":{"uid":"8bd78ef5-2faf-41f0-90b7-53a95f067f24","installation":"26a29a4e-729e-4e48-a5e2-de861af0b456","fleet":"golden","revision":1,"spec":{"account":"sim-openstack","choices":{"sizes":["small"],"zones":[],"networks":["private"],"firstPlace":0},"build":{"image":"base","securityGroups":[],"volumes":[{"sizeGb":10}],"publicIp":true,"options":{"cloud":"openstack"}},"labels":{},"protect":false,"whenBusy":"wait"},"at":"2025-01-02T10:13:30.921Z","destroy":false},"phase":"provisioned","since":"2025-01-02T10:13:34.460Z","attempts":1,"attempt":{"token":"a3b17294-295a-4b24-a19c-c2e34c6f7219","launch":{"identity":"http://127.0.0.1:8091/identity/v3 region RegionOne project 574682eda91b3349a966f592e77d51e9","placement":{"size":"small","network":"private"},"imageId":"0c1e50c5-ee66-3494-9741-cc36760c20dd","ids":{"flavor":"small","floatingNetwork":"30280445-3660-3cbe-a626-7edfb3ddffa6","network":"c2520d64-0fb4-32ce-b887-5bb34b3bca7d"},"demand":{"cores":1,"floatingips":1,"gigabytes":10,"instances":1,"ports":1,"ram":512,"volumes":1}},"patience":{"settleTime":"PT10S","buildTimeout":"PT20M","deleteTimeout":"PT5M"},"stage":"running","since":"2025-01-02T10:13:34.460Z","instance":{"id":"278dadc6-c639-4b54-b37b-517f627a338b","state":"ACTIVE","zone":"az1","privateAddress":"10.0.0.3","publicAddress":"198.18.0.3"},"seen":true,"labels":{},"warnings":[]},"budget":{"streaks":{},"tried":[],"suspensions":0},"urged":false},"unread":[],"requestOffset":-1}
held-2	{"name":"held-2","version":7,"seen":{"request-service":1,"provisioner-service":6,"classifier-service":1},"machine":{"name":"held-2","order":{"uid":"5b64e740-7792-4e20-8416-63f833b23f79","installation":"26a29a4e-729e-4e48-a5e2-de861af0b456","fleet":"golden","revision":1,"spec":{"account":"sim-openstack","choices":{"sizes":["small"],"zones":[],"networks":["private"],"firstPlace":0},"build":{"image":"base","securityGroups":[],"volumes":[],"options":{"cloud":"openstack"}},"labels":{},"protect":false,"whenBusy":"wait"},"at":"2025-01-02T10:13:45.983Z","destroy":false},"phase":"provisioned","since":"2025-01-02T10:13:58.322Z","attempts":2,"attempt":{"token":"f99378e6-1a6c-4ac8-b059-379adfdd269c","launch":{"identity":"http://127.0.0.1:8091/identity/v3 region RegionOne project 574682eda91b3349a966f592e77d51e9","placement":{"size":"small","network":"private"},"imageId":"0c1e50c5-ee66-3494-9741-cc36760c20dd","ids":{"flavor":"small","network":"c2520d64-0fb4-32ce-b887-5bb34b3bca7d"},"demand":{"cores":1,"instances":1,"ports":1,"ram":512}},"patience":{"settleTime":"PT10S","buildTimeout":"PT20M","deleteTimeout":"PT5M"},"stage":"running","since":"2025-01-02T10:13:58.322Z","instance":{"id":"f4c89a74-4186-4022-bbd8-f0e863770798","state":"ACTIVE","zone":"az1","privateAddress":"10.0.0.5"},"seen":true,"labels":{},"warnings":[]},"budget":{"streaks":{},"tried":[],"suspensions":0},"urged":false},"unread":[],"requestOffset":-1}
held-3	{"name":"held-3","version":5,"seen":{"request-service":1,"provisioner-service":5},"machine":{"name":"held-3","order":{"uid":"309e4788-effe-4321-9379-8d4e89434e82","installation":"26a29a4e-729e-4e48-a5e2-de861af0b456","fleet":"golden","revision":1,"spec":{"account":"sim-openstack","choices":{"sizes":["small"],"zones":[],"networks":["private"],"firstPlace":0},"build":{"image":"base","securityGroups":[],"volumes":[],"options":{"cloud":"openstack"}},"labels":{},"protect":false,"whenBusy":"wait"},"at":"2025-01-02T10:13:45.983Z","destroy":false},"phase":"provisioned","since":"2025-01-02T10:13:58.842Z","attempts":1,"attempt":{"token":"f9326f7b-03c6-4333-b048-7170aeb1f777","launch":{"identity":"http://127.0.0.1:8091/identity/v3 region RegionOne project 574682eda91b3349a966f592e77d51e9","placement":{"size":"small","network":"private"},"imageId":"0c1e50c5-ee66-3494-9741-cc36760c20dd","ids":{"flavor":"small","network":"c2520d64-0fb4-32ce-b887-5bb34b3bca7d"},"demand":{"cores":1,"instances":1,"ports":1,"ram":512}},"patience":{"settleTime":"PT10S","buildTimeout":"PT20M","deleteTimeout":"PT5M"},"stage":"running","since":"2025-01-02T10:13:58.842Z","instance":{"id":"38ee146e-2ae1-49dd-91dc-37ba63a8084a","state":"ACTIVE","zone":"az1","privateAddress":"10.0.0.6"},"seen":true,"labels":{},"warnings":[]},"budget":{"streaks":{},"tried":[],"suspensions":0},"urged":false},"unread":[],"requestOffset":-1}
held-1	{"name":"held-1","version":12,"seen":{"request-service":2,"provisioner-service":9,"classifier-service":2},"machine":{"name":"held-1","order":{"uid":"19a570a5-b1c2-47cc-856c-a1e705686f4d","installation":"26a29a4e-729e-4e48-a5e2-de861af0b456","fleet":"golden","revision":2,"spec":{"account":"sim-openstack","choices":{"sizes":["small"],"zones":[],"networks":["private"],"firstPlace":0},"build":{"image":"base","securityGroups":[],"volumes":[],"options":{"cloud":"openstack"}},"labels":{},"protect":false,"whenBusy":"wait"},"at":"2025-01-02T10:13:45.596Z","destroy":false},"phase":"provisioned","since":"2025-01-02T10:13:57.807Z","attempts":3,"attempt":{"token":"e01d784c-1daf-4ba4-a684-01ca0fa43100","launch":{"identity":"http://127.0.0.1:8091/identity/v3 region RegionOne project 574682eda91b3349a966f592e77d51e9","placement":{"size":"small","network":"private"},"imageId":"0c1e50c5-ee66-3494-9741-cc36760c20dd","ids":{"flavor":"small","network":"c2520d64-0fb4-32ce-b887-5bb34b3bca7d"},"demand":{"cores":1,"instances":1,"ports":1,"ram":512}},"patience":{"settleTime":"PT10S","buildTimeout":"PT20M","deleteTimeout":"PT5M"},"stage":"running","since":"2025-01-02T10:13:57.807Z","instance":{"id":"ee433a1d-55c7-4e69-84d4-43680a142419","state":"ACTIVE","zone":"az1","privateAddress":"10.0.0.4"},"seen":true,"labels":{},"warnings":[]},"budget":{"streaks":{},"tried":[],"suspensions":0},"urged":false},"unread":[],"requestOffset":-1}
unanswered	{"name":"unanswered","version":16,"seen":{"request-service":1,"provisioner-service":4,"classifier-service":1},"machine":{"name":"unanswered","order":{"uid":"069a75fd-cc97-4f6d-b792-dbfc9402dd20","installation":"26a29a4e-729e-4e48-a5e2-de861af0b456","fleet":"golden","revision":1,"spec":{"account":"sim-aws","choices":{"sizes":["t3.small"],"zones":["us-east-1a"],"networks":["private"],"firstPlace":0},"build":{"image":"base","securityGroups":[],"volumes":[{"sizeGb":10}],"publicIp":true,"options":{"cloud":"aws","spot":false}},"labels":{},"protect":false,"whenBusy":"wait"},"at":"2025-01-02T10:13:39.368Z","destroy":false},"phase":"provisioned","since":"2025-01-02T10:13:41.013Z","attempts":1,"attempt":{"token":"5f48705e-ac4e-4e8b-a729-7fe52f39f251","launch":{"identity":"http://127.0.0.1:8092 region us-east-1 account 111122223333","placement":{"size":"t3.small","zone":"us-east-1a","network":"private"},"imageId":"ami-0593616de15333c0f","ids":{"imageDisks":"/dev/xvda=8","subnet":"subnet-0e8593bf440283877","volumeDevices":"/dev/sdf"},"demand":{"gp3 storage":18,"interfaces":1,"standard vcpus":2,"t3.small instances":1}},"patience":{"settleTime":"PT10S","buildTimeout":"PT20M","deleteTimeout":"PT5M"},"stage":"running","since":"2025-01-02T10:13:41.013Z","instance":{"id":"i-0e83d090936504838","state":"running","zone":"us-east-1a","privateAddress":"10.1.0.7","publicAddress":"198.18.0.3"},"seen":true,"labels":{},"warnings":[],"foundAt":"2025-01-02T10:13:40.118Z"},"budget":{"streaks":{},"tried":[],"suspensions":0},"urged":false},"unread":[],"requestOffset":-1}
skipped	{"name":"skipped","version":7,"seen":{"request-service":1,"provisioner-service":1,"classifier-service":1},"machine":{"name":"skipped","order":{"uid":"c556a6e6-d67b-402b-a6ea-23717945f5e8","installation":"26a29a4e-729e-4e48-a5e2-de861af0b456","fleet":"golden","revision":1,"spec":{"account":"sim-maas","choices":{"sizes":[],"zones":[],"networks":[],"firstPlace":0},"build":{"image":"noble","securityGroups":[],"volumes":[],"options":{"cloud":"maas","selector":{"hostname":"node20","tags":[]},"deploy":true,"erase":"none","interfaces":[]}},"labels":{},"protect":false,"whenBusy":"skip"},"at":"2025-01-02T10:13:42.245Z","destroy":false},"phase":"skipped","since":"2025-01-02T10:13:42.521Z","attempts":0,"setback":{"id":1,"at":"2025-01-02T10:13:42.405Z","failure":{"during":"prepare","error":{"operation":"create","code":"Muster.Busy","message":"Node node20 is in state Deployed, and only a Ready node can be taken.","details":[]},"outcome":"none","placement":{},"demand":{}},"verdict":{"verdict":"skip","diagnosis":{"category":"conflict","rule":"muster.busy","advice":"Release or repair the node. A waiting machine resumes by itself; a skipped one when it is applied again.","anotherSizeMayHelp":false}}},"budget":{"streaks":{"conflict":{"failures":1,"since":"2025-01-02T10:13:42.405Z"}},"tried":[],"suspensions":0},"urged":false},"unread":[],"requestOffset":0}
waiting	{"name":"waiting","version":4,"seen":{"request-service":1,"provisioner-service":3,"classifier-service":1},"machine":{"name":"waiting","order":{"uid":"eeff8c5b-8b53-48d6-a735-00a84e89e0f6","installation":"26a29a4e-729e-4e48-a5e2-de861af0b456","fleet":"golden","revision":1,"spec":{"account":"sim-openstack","choices":{"sizes":["small"],"zones":[],"networks":["private"],"firstPlace":0},"build":{"image":"base","securityGroups":[],"volumes":[],"userData":"v1:TG+rN9YWzmuhNSp/OFhSF5ibQTB140NNYt3TwS/RFqqZPxivzofUqMiSMNlO5A3O0CfUNPxL/kA=","options":{"cloud":"openstack"}},"labels":{},"protect":false,"whenBusy":"wait"},"at":"2025-01-02T10:13:59.056Z","destroy":false},"phase":"suspended","since":"2025-01-02T10:13:59.558Z","attempts":1,"setback":{"id":2,"at":"2025-01-02T10:13:59.385Z","failure":{"during":"create","error":{"operation":"create","status":403,"code":"forbidden","message":"Quota exceeded for instances: Requested 1, but already used 4 of 4 instances","details":[],"requestId":"req-e1b152ff-6dd7-4cca-9ad6-cd79780df657"},"outcome":"none","placement":{"size":"small","network":"private"},"demand":{"cores":1,"instances":1,"ports":1,"ram":512}},"verdict":{"verdict":"suspend","diagnosis":{"category":"quota","rule":"openstack.quota-compute","advice":"Raise the project's compute quota or delete servers. The machine resumes by itself once there is room.","limit":{"resource":"instances","used":4,"max":4},"anotherSizeMayHelp":false},"hold":{"account":"sim-openstack","kind":"quota","subject":"instances"},"since":"2025-01-02T10:13:59.558Z","probeInterval":"PT10S"}},"budget":{"streaks":{"quota":{"failures":1,"since":"2025-01-02T10:13:59.385Z"}},"tried":[],"suspensions":1},"urged":false},"unread":[],"requestOffset":-1}
building	{"name":"building","version":9,"seen":{"request-service":1,"provisioner-service":3},"machine":{"name":"building","order":{"uid":"9c0f05fd-0301-418b-a6b8-8ead6d9778ce","installation":"26a29a4e-729e-4e48-a5e2-de861af0b456","fleet":"unfinished","revision":1,"spec":{"account":"sim-azure","choices":{"sizes":["Standard_B2s"],"zones":[],"networks":["private"],"firstPlace":0},"build":{"image":"Canonical:ubuntu-24_04-lts:server:latest","securityGroups":[],"sshKey":"ssh-ed25519 AAAAexample","volumes":[{"sizeGb":10}],"publicIp":true,"options":{"cloud":"azure","os":"linux","adminUser":"azureuser","backendPools":[]}},"labels":{},"protect":false,"whenBusy":"wait"},"at":"2025-01-02T10:14:02.088Z","destroy":false},"phase":"provisioned","since":"2025-01-02T10:14:04.009Z","attempts":1,"attempt":{"token":"504efa8a-cbca-433e-8f93-e1ef10a167f7","launch":{"identity":"https://127.0.0.1:8093 subscription e9a958e3-a958-34bc-ab6a-17370d017e53 group fleet location westus2","placement":{"size":"Standard_B2s","network":"private"},"imageId":"Canonical:ubuntu-24_04-lts:server:24.04.10","ids":{"subnet":"/subscriptions/e9a958e3-a958-34bc-ab6a-17370d017e53/resourceGroups/fleet/providers/Microsoft.Network/virtualNetworks/main/subnets/private"},"demand":{"PublicIPAddresses":1,"cores":2,"standardBSFamily":2,"virtualMachines":1}},"patience":{"settleTime":"PT10S","buildTimeout":"PT45M","deleteTimeout":"PT5M"},"stage":"running","since":"2025-01-02T10:14:04.009Z","instance":{"id":"/subscriptions/e9a958e3-a958-34bc-ab6a-17370d017e53/resourceGroups/fleet/providers/Microsoft.Compute/virtualMachines/building-504efa8acbca433e8f93e1ef10a167f7","state":"running","privateAddress":"10.0.0.5","publicAddress":"198.18.0.2"},"seen":true,"labels":{},"warnings":[]},"budget":{"streaks":{},"tried":[],"suspensions":0},"urged":false},"unread":[],"requestOffset":-1}
\.
copy obeyed_request from stdin;
5a4e5982-257c-4df4-a259-8d5bd5881bc0	2025-01-02 10:13:36.552258+00	36c22887dae59a62ed4b1d65c00f07fe	{"requestId":"5a4e5982-257c-4df4-a259-8d5bd5881bc0","accepted":true,"problem":null,"machines":[{"name":"gone","fleet":"golden","uid":"af917a0a-cf59-455c-bc0f-a271c33891d9","revision":2,"changed":true}]}
through-kafka	2025-01-02 10:13:42.230533+00	8127f8661679df8781bc0425b1961f69	{"requestId":"through-kafka","accepted":true,"problem":null,"machines":[{"name":"skipped","fleet":"golden","uid":"c556a6e6-d67b-402b-a6ea-23717945f5e8","revision":1,"changed":true}]}
9012d1bd-4577-4854-8610-a236cf0d400f	2025-01-02 10:13:45.59034+00	43131fd6c832640fb70a79a6ab913bd0	{"requestId":"9012d1bd-4577-4854-8610-a236cf0d400f","accepted":true,"problem":null,"machines":[{"name":"held-1","fleet":"golden","uid":"19a570a5-b1c2-47cc-856c-a1e705686f4d","revision":2,"changed":true}]}
\.
copy outbox from stdin;
\.
copy topic_offset from stdin;
muster.events	3	4
muster.events	9	10
muster.events	1	7
muster.events	10	17
muster.requests	0	2
muster.events	11	8
muster.events	7	13
muster.events	0	8
muster.events	6	5
muster.accounts	0	10
muster.events	5	10
\.
copy troubled_machine from stdin;
failed
skipped
waiting
\.
select setval('outbox_id_seq', 20);
