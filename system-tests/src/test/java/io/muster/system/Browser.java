package io.muster.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Level;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.Assumptions;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium at a stack's console. It is given both programs' paths, so Selenium downloads and reports nothing. */
final class Browser implements AutoCloseable {
    private static final Optional<File> CHROMIUM = onPath("chromium", "chromium-browser", "google-chrome");
    private static final Optional<File> DRIVER = onPath("chromedriver");

    final ChromeDriver driver;
    private final String url;

    Browser(String url) {
        this.url = url;
        ChromeOptions options = new ChromeOptions()
                .setBinary(CHROMIUM.orElseThrow())
                .addArguments(
                        "--headless",
                        "--window-size=1360,900",
                        "--disable-gpu",
                        "--disable-quic",
                        "--disable-dev-shm-usage",
                        "--no-first-run",
                        "--no-proxy-server",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, "ALL"));
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(DRIVER.orElseThrow())
                        .build(),
                options);
    }

    /** Skips the test without a browser, or fails it where {@code -Dbrowser=required} says that there must be one. */
    static void assumeInstalled() {
        boolean installed = CHROMIUM.isPresent() && DRIVER.isPresent();
        String missing = "chromium and chromedriver must be on the PATH";
        assertThat(installed || !"required".equals(System.getProperty("browser")))
                .as(missing)
                .isTrue();
        Assumptions.assumeTrue(installed, missing);
    }

    /** Waits through the moments in which a page is being replaced. */
    static ConditionFactory shortly() {
        return Stack.soon().atMost(Duration.ofSeconds(60)).ignoreExceptionsInstanceOf(WebDriverException.class);
    }

    void open(String path) {
        driver.get(url + path);
    }

    /** On the sign-in page, with the keyboard alone. */
    void signIn(String token) {
        shortly().until(() -> focused().equals(find("#token")));
        focused().sendKeys(token, Keys.ENTER);
    }

    void signInAt(String path, String token) {
        open(path);
        signIn(token);
        awaitText(".viewer", "Sign out");
    }

    WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    List<WebElement> all(String selector) {
        return driver.findElements(By.cssSelector(selector));
    }

    List<String> texts(String selector) {
        return all(selector).stream().map(WebElement::getText).toList();
    }

    WebElement focused() {
        return driver.switchTo().activeElement();
    }

    void awaitText(String selector, String... parts) {
        shortly().untilAsserted(() -> assertThat(find(selector).getText()).contains(parts));
    }

    /** Returns once the page has asked for itself and been answered twice, so that a whole update has been applied. */
    void awaitUpdate() {
        long before = updates();
        shortly().until(() -> updates() >= before + 2);
    }

    /** Errors of scripts, and whatever the content security policy stopped. */
    List<String> complaints() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .filter(entry -> entry.getLevel().equals(Level.SEVERE))
                .map(LogEntry::getMessage)
                .filter(message -> !message.matches(".*(status of 401|Status Error Code 401).*"))
                .toList();
    }

    @Override
    public void close() {
        driver.quit();
    }

    private long updates() {
        return (Long) driver.executeScript("return performance.getEntriesByName(location.href, 'resource').length");
    }

    private static Optional<File> onPath(String... names) {
        return Stream.of(names)
                .flatMap(name -> Program.find(name).stream())
                .map(Path::toFile)
                .findFirst();
    }
}
