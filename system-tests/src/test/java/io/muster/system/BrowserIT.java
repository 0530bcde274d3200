package io.muster.system;

import static io.muster.system.Browser.shortly;
import static io.muster.system.Stack.fleet;
import static io.muster.system.Stack.soon;
import static io.muster.system.Stack.texts;
import static org.assertj.core.api.Assertions.assertThat;

import io.muster.simulator.control.CloudControl;
import io.muster.simulator.control.Effect;
import io.muster.simulator.control.Fault;
import io.muster.simulator.openstack.control.OpenStackAct;
import io.muster.simulator.openstack.control.OpenStackLedger;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;

/** The console, as a person uses it. */
@ExtendWith(SharedStack.class)
class BrowserIT {
    private static final String CREATE = "nova.createServer";
    private static final String MARKUP = "<img src=x onerror=alert(1)><b id=planted>bold</b>";

    private static Browser browser;

    private final List<String> fleets = new ArrayList<>();
    private final Stack stack;
    private final CloudControl<OpenStackLedger, OpenStackAct> cloud;

    BrowserIT(Stack stack) {
        this.stack = stack;
        cloud = stack.simulator().openStack();
    }

    @BeforeEach
    void startSignedOut() {
        Browser.assumeInstalled();
        if (browser == null) {
            browser = new Browser(stack.about("/url"));
        }
        // The last test's page would notice that it is signed out, and leave for the sign-in page while the next one
        // loads.
        browser.driver.get("about:blank");
        browser.driver.executeCdpCommand("Network.clearBrowserCookies", Map.of());
    }

    @AfterEach
    void leaveNothingBehind() throws IOException {
        cloud.clearFaults();
        Files.deleteIfExists(stack.home.resolve("policy.yaml"));
        fleets.forEach(fleet -> stack.destroyFleet(fleet));
        fleets.forEach(fleet -> soon().until(
                        () -> texts(stack.machines(fleet), "/phase").stream().allMatch("destroyed"::equals)));
        if (browser != null) {
            assertThat(browser.complaints()).isEmpty();
        }
    }

    @AfterAll
    static void quit() {
        if (browser != null) {
            browser.close();
        }
    }

    @Test
    void aClickOnRetryTakesAMachineFromSuspendedToProvisioned() {
        long readings = policyReadings();
        stack.write("policy.yaml", "policy: {permission: {probeInterval: 1h, maxProbeInterval: 1h}}");
        soon().until(() -> policyReadings() > readings);
        refuseCreates(403, "Policy doesn't allow os_compute_api:servers:create to be performed.");
        apply("clicked", fleet("clicked", 1));
        awaitProbeFarOff("clicked");
        cloud.clearFaults();

        browser.open("/console/attention");
        browser.signIn("not-the-token");
        browser.awaitText("[role=alert]", "not valid");
        browser.signIn(stack.read("token"));
        browser.awaitText("main", "Suspended: permission is denied", "Policy doesn't allow", "What to do");
        browser.find("a[href$='/clicked-1']").click();
        browser.awaitText("#phase", "suspended");
        browser.awaitUpdate();
        assertThat(stack.servers("clicked")).isEmpty();
        int eventsBefore = stack.history("clicked-1").size();
        WebElement phase = browser.find("#phase");

        browser.find("#now button").click();

        browser.awaitText("#toast", "Retrying clicked-1");
        shortly().until(() -> phase.getText().equals("provisioned"));
        browser.awaitText(
                "#timeline",
                "Retry requested by token",
                "The cloud refused (403)",
                "Diagnosed as permission",
                "Running at");
        assertThat(browser.texts("#timeline .rule code")).isNotEmpty().allMatch(rule -> rule.startsWith("openstack."));
        assertThat(texts(stack.history("clicked-1"), "/type").subList(eventsBefore, eventsBefore + 2))
                .containsExactly("RetryRequested", "AttemptStarted");
        assertThat(stack.servers("clicked")).hasSize(1);

        browser.open("/console/failures");
        browser.awaitText("#plot", "permission");
        assertThat(browser.all("#plot rect.permission")).isNotEmpty();
        browser.find(".viewer button").click();
        browser.awaitText("#sign-in", "Token");
    }

    @Test
    void markupInALabelOrACloudsMessageStaysText() {
        refuseCreates(400, "Invalid input for field/attribute name. '\\\">" + MARKUP);
        // With user data of its own, no machine like it has been built, so it fails.
        apply("marked", fleet("marked", 1, "\"userData\": \"marked\", \"labels\": {\"note\": \"" + MARKUP + "\"}"));
        stack.awaitAll("marked", 1, "failed");

        browser.signInAt("/console/machines/marked-1", stack.read("token"));
        browser.awaitText("#facts", "note=" + MARKUP);
        browser.awaitText("#now blockquote", MARKUP);
        browser.awaitUpdate();
        assertShownAsText("#timeline");
        browser.open("/?fleet=marked");
        assertShownAsText("#machines");
        browser.open("/console/attention");
        assertShownAsText("main");
        browser.open("/console/explain");
        browser.find("textarea").sendKeys("</textarea>" + MARKUP + " Quota exceeded for cores (HTTP 403)");
        browser.find("#paste button").click();
        browser.awaitText("#answer", "quota", "suspend");
        assertShownAsText("textarea");

        browser.driver.manage().window().setSize(new Dimension(500, 800));
        for (String page : List.of("/", "/console/attention", "/console/machines/marked-1", "/console/failures")) {
            browser.open(page);
            assertThat(browser.driver.executeScript("return document.documentElement.scrollWidth <= innerWidth"))
                    .as(page + " fits a narrow screen")
                    .isEqualTo(true);
        }
        browser.driver.manage().window().setSize(new Dimension(1360, 900));
    }

    @Test
    void updatesLeaveFocusTypingAndSelectionAlone() {
        apply("typed-m", fleet("typed-m", 1));
        browser.signInAt("/", stack.read("token"));
        new Actions(browser.driver).sendKeys("/typed-").perform();
        shortly().until(() -> browser.driver.getCurrentUrl().endsWith("/?q=typed-"));
        browser.awaitText("#machine-typed-m-1", "provisioned");
        assertThat(browser.focused().getDomProperty("value")).isEqualTo("typed-");

        new Actions(browser.driver).sendKeys(Keys.TAB, Keys.TAB, Keys.TAB).perform();
        WebElement link = browser.focused();
        assertThat(link.getText()).isEqualTo("typed-m-1");
        apply("typed-a", fleet("typed-a", 1));
        shortly().until(() -> browser.texts("tbody th").equals(List.of("typed-a-1", "typed-m-1")));
        assertThat(browser.focused()).isEqualTo(link);

        browser.driver.executeScript("getSelection().selectAllChildren(document.querySelector('tbody'))");
        browser.awaitText("#live", "selected");
        Object selected = browser.driver.executeScript("return getSelection().toString()");
        apply("typed-b", fleet("typed-b", 1));
        stack.awaitAll("typed-b", 1, "provisioned");
        browser.driver.executeScript("document.dispatchEvent(new Event('visibilitychange'))");
        assertThat(browser.driver.executeScript("return getSelection().toString()"))
                .isEqualTo(selected);
        browser.driver.executeScript("getSelection().removeAllRanges()");
        browser.awaitText("#machine-typed-b-1", "provisioned");
    }

    @Test
    void theFleetFilterGainsANewFleetAndAPhoneShowsALongNamesNumber() {
        String name = "a-very-long-name-for-the-runners-of-the-build-pipeline";
        apply("chosen", fleet("chosen", 1));
        browser.signInAt("/?fleet=chosen", stack.read("token"));

        apply(name, fleet(name, 1));
        browser.awaitText("select[name=fleet]", name);
        assertThat(browser.find("select[name=fleet]").getDomProperty("value")).isEqualTo("chosen");

        apply("later", fleet("later", 1));
        browser.awaitText("select[name=fleet]", "later");
        stack.destroyFleet("chosen");
        browser.awaitText("select[name=fleet] option:last-child", "chosen");
        assertThat(browser.find("select[name=fleet]").getDomProperty("value")).isEqualTo("chosen");

        browser.driver.manage().window().setSize(new Dimension(500, 800));
        browser.open("/?fleet=" + name);
        assertThat(browser.driver.executeScript(
                        "const cell = document.querySelector('tbody th'); return cell.scrollWidth <= cell.clientWidth"))
                .isEqualTo(true);
        browser.driver.manage().window().setSize(new Dimension(1360, 900));
    }

    @Test
    void aPageSaysWhenItIsStaleAndLeavesWhenItsSessionEnds() {
        browser.signInAt("/console/accounts", stack.read("token"));
        browser.driver.executeCdpCommand("Network.enable", Map.of());
        browser.driver.executeCdpCommand("Network.setBlockedURLs", Map.of("urls", List.of("*/console/accounts")));
        browser.awaitText("#stale", "This is how things stood at", "Muster does not answer.");
        browser.awaitText("main", "Not updating", "sim-openstack");
        browser.driver.executeCdpCommand("Network.setBlockedURLs", Map.of("urls", List.of()));
        browser.awaitText("#live", "Live");
        assertThat(browser.complaints())
                .allMatch(complaint -> complaint.contains("htmx:") || complaint.contains("ERR_BLOCKED"));

        browser.driver.manage().deleteAllCookies();
        browser.signIn(stack.read("token"));
        browser.awaitText("h1", "Accounts");
    }

    private long policyReadings() {
        return stack.read("logs/classifier-service.log")
                .lines()
                .filter(line -> line.contains("Read the policy file"))
                .count();
    }

    private void assertShownAsText(String selector) {
        assertThat(browser.find(selector).getDomProperty("textContent")).contains(MARKUP);
        assertThat(browser.all("#planted, main img")).isEmpty();
    }

    private void refuseCreates(int status, String message) {
        cloud.inject(
                Fault.always(CREATE, new Effect.Answer(status, "{\"error\": {\"message\": \"" + message + "\"}}")));
    }

    private void apply(String name, String fleet) {
        fleets.add(name);
        assertThat(stack.apply(fleet).status()).isEqualTo(202);
    }

    /** Once the classifier has the policy of this test, only a person can move the machine. */
    private void awaitProbeFarOff(String fleet) {
        soon().until(() -> Instant.parse(stack.awaitAll(fleet, 1, "suspended")
                        .get(0)
                        .at("/next/at")
                        .asText())
                .isAfter(Instant.now().plus(Duration.ofMinutes(30))));
    }
}
