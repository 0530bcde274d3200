package io.muster.simulator.aws;

import static java.util.stream.Collectors.toSet;

import io.muster.simulator.aws.control.AwsAct;
import io.muster.simulator.aws.control.AwsLedger;
import io.muster.simulator.aws.control.AwsSettings;
import io.muster.simulator.aws.ec2.Attachments;
import io.muster.simulator.aws.ec2.Catalog;
import io.muster.simulator.aws.ec2.CatalogApi;
import io.muster.simulator.aws.ec2.GrowthApi;
import io.muster.simulator.aws.ec2.Instances;
import io.muster.simulator.aws.ec2.InstancesApi;
import io.muster.simulator.aws.ec2.InterfacesApi;
import io.muster.simulator.aws.ec2.LaunchApi;
import io.muster.simulator.aws.ec2.Ledgers;
import io.muster.simulator.aws.ec2.PowerApi;
import io.muster.simulator.aws.ec2.TagsApi;
import io.muster.simulator.aws.ec2.Throttle;
import io.muster.simulator.aws.ec2.TypesApi;
import io.muster.simulator.aws.ec2.VolumesApi;
import io.muster.simulator.aws.iam.IamApi;
import io.muster.simulator.aws.iam.Keys;
import io.muster.simulator.aws.iam.StsApi;
import io.muster.simulator.aws.iam.User;
import io.muster.simulator.aws.query.Action;
import io.muster.simulator.aws.query.Params;
import io.muster.simulator.aws.query.Service;
import io.muster.simulator.aws.query.Xml;
import io.muster.simulator.cloud.Account;
import io.muster.simulator.cloud.Call;
import io.muster.simulator.cloud.Cloud;
import io.muster.simulator.cloud.Operation;
import io.muster.simulator.cloud.Site;
import io.muster.simulator.control.CloudKind;
import io.muster.simulator.http.Refusal;
import io.muster.simulator.http.Reply;
import io.muster.simulator.http.Request;
import io.muster.simulator.http.Router;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One account in one region. EC2, STS, IAM, SSM and Service Quotas share a port, and a request's action says which of them it is for. */
public final class Aws implements Cloud<AwsLedger, AwsAct> {
    public static final CloudKind<AwsLedger, AwsAct> KIND = new CloudKind<>("aws", AwsLedger.class, AwsAct.class);
    public static final String CREDENTIALS_FILE = "aws-credentials";

    private final Site site;
    private final Keys keys;
    private final Catalog catalog;
    private final Attachments attachments;
    private final Instances instances;
    private final LaunchApi launches;
    private final GrowthApi growth;
    private final Throttle throttle;
    private final SsmApi ssm;
    private final QuotasApi quotas;
    private final Map<String, Action> actions;

    public Aws(Site site) {
        this.site = site;
        keys = new Keys(site);
        catalog = new Catalog(site);
        attachments = new Attachments(site);
        instances = new Instances(site, attachments);
        launches = new LaunchApi(site, catalog, instances, attachments);
        growth = new GrowthApi(site, attachments);
        throttle = new Throttle(site.settings());
        ssm = new SsmApi(keys, site.store().table("parameters", String.class));
        quotas = new QuotasApi(keys, site.settings());
        actions = Stream.of(
                        List.of(
                                launches.action(),
                                new InterfacesApi(site.settings(), catalog, instances, attachments).action()),
                        new PowerApi(site.settings(), instances, attachments).actions(),
                        new VolumesApi(site, instances, attachments).actions(),
                        growth.actions(),
                        new TypesApi(site.settings()).actions(),
                        new InstancesApi(site.settings(), instances, attachments).actions(),
                        new TagsApi(instances, attachments).actions(),
                        new CatalogApi(site.settings(), catalog, attachments).actions(),
                        new StsApi(keys).actions(),
                        IamApi.actions())
                .flatMap(List::stream)
                .collect(Collectors.toMap(Action::name, Function.identity()));
    }

    @Override
    public void seed(Instant now) {
        keys.seed();
        catalog.seed(now);
    }

    @Override
    public Set<String> operations() {
        return Stream.concat(
                        actions.values().stream().map(Action::operation),
                        Stream.of(SsmApi.GET_PARAMETER, QuotasApi.GET_QUOTA))
                .collect(toSet());
    }

    @Override
    public Set<String> builds() {
        return Set.of(launches.action().operation(), PowerApi.START);
    }

    @Override
    public Router.Match<Operation> route(Request request) {
        if (SsmApi.isFor(request)) {
            return new Router.Match<>(new Operation(SsmApi.GET_PARAMETER, ssm::getParameter), Map.of());
        }
        if (QuotasApi.isFor(request)) {
            return new Router.Match<>(new Operation(QuotasApi.GET_QUOTA, quotas::getQuota), Map.of());
        }
        Operation operation;
        try {
            Params params = Params.of(request);
            String name = params.get("Action")
                    .orElseThrow(() -> new Refusal(400, "MissingAction", "The request must contain an action."));
            Action action = Optional.ofNullable(actions.get(name))
                    .orElseThrow(() -> new Refusal(
                            400, "InvalidAction", "The action " + name + " is not valid for this web service."));
            operation = new Operation(action.operation(), call -> answer(action, params, call));
        } catch (Refusal refusal) {
            operation = new Operation("unknown", call -> Service.EC2.error(refusal, site.newUuid()));
        }
        return new Router.Match<>(operation, Map.of());
    }

    private Reply answer(Action action, Params params, Call call) {
        Service service = action.service();
        String requestId = site.newUuid();
        try {
            String caller = keys.authenticate(call.request(), service, call.now());
            if (service == Service.EC2) {
                throttle.take(action.name(), params, call.now());
                User.authorize(caller, action.name());
            }
            service.checkVersion(params);
            params.allowOnly(action.parameters());
            Xml result = action.handler().apply(new Action.Input(params, caller, call.now(), call.buildFailure()));
            return service.answer(action.name(), result, requestId);
        } catch (Refusal refusal) {
            return service.error(refusal, requestId);
        }
    }

    @Override
    public void advanceTo(Instant now) {
        keys.advanceTo(now);
        attachments.advanceTo(now);
        growth.advanceTo(now);
        instances.advanceTo(now);
    }

    @Override
    public AwsLedger ledger() {
        return Ledgers.of(instances, attachments, catalog, site.counters());
    }

    @Override
    public String perform(AwsAct act, Instant now) {
        if (act instanceof AwsAct.AddImage add) {
            return catalog.addImage(add.name(), add.owner(), now);
        } else if (act instanceof AwsAct.DeregisterImage deregister) {
            return catalog.deregisterImage(deregister.id());
        } else if (act instanceof AwsAct.SetImageState set) {
            return catalog.setImageState(set.id(), set.state());
        } else if (act instanceof AwsAct.PutParameter put) {
            return ssm.parameters().put(put.name(), put.value());
        } else if (act instanceof AwsAct.AddIpv6Subnet add) {
            return catalog.addIpv6Subnet(add.name(), add.zone());
        } else if (act instanceof AwsAct.AddSubnet add) {
            return catalog.addSubnet(add.name(), add.zone(), add.addresses());
        } else if (act instanceof AwsAct.AddInstance add) {
            return launches.addForeign(add.tags(), add.dataVolumeGb(), now);
        } else if (act instanceof AwsAct.StopInstance stop) {
            return instances.stopByHand(stop.id(), now);
        } else if (act instanceof AwsAct.StartInstance start) {
            return instances.startByHand(start.id(), now);
        } else if (act instanceof AwsAct.SetDeleteOnTermination set) {
            return attachments.setDeleteOnTermination(set.volumeId(), set.delete());
        } else if (act instanceof AwsAct.TerminateInstance terminate) {
            return instances.terminate(terminate.id(), terminate.reason(), now);
        } else if (act instanceof AwsAct.SetInstanceState set) {
            return instances.setState(set.id(), set.state());
        } else if (act instanceof AwsAct.ProtectInstance protect) {
            return instances.protect(protect.id(), protect.protect());
        } else if (act instanceof AwsAct.SetKeyActive set) {
            return keys.setActive(set.keyId(), set.active());
        } else if (act instanceof AwsAct.ExpireSessions) {
            keys.expireSessions(now);
            return "";
        }
        throw new IllegalStateException("Unhandled act " + act);
    }

    @Override
    public Account account() {
        return new Account(
                "sim-aws",
                Map.of(
                        "cloud",
                        "aws",
                        "region",
                        AwsSettings.REGION,
                        "endpoint",
                        "\"" + site.url() + "\"",
                        "credentialsFile",
                        CREDENTIALS_FILE,
                        "profile",
                        User.ADMIN.profile(),
                        "settleTime",
                        "10s",
                        "observeInterval",
                        "5s"),
                Map.of(CREDENTIALS_FILE, User.credentialsFile()));
    }
}
