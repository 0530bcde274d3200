package io.muster.simulator.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.MessageDigest;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.time.Instant;
import java.util.Base64;
import java.util.Date;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.util.IPAddress;

/** A key and a certificate that is its own authority, both as PEM. */
public record SelfSigned(String certificate, String key) {
    /** Clients check these against their own clocks, and not the simulator's. */
    private static final Instant VALID_FROM = Instant.parse("2020-01-01T00:00:00Z");

    private static final Instant VALID_UNTIL = Instant.parse("2120-01-01T00:00:00Z");
    private static final String KEY_START = "-----BEGIN PRIVATE KEY-----";

    /** The algorithm is {@code EC}, which is quick to make, or {@code RSA}. */
    public static SelfSigned generate(String host, String algorithm) {
        boolean rsa = algorithm.equals("RSA");
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance(algorithm);
            generator.initialize(rsa ? 2048 : 256);
            KeyPair pair = generator.generateKeyPair();
            X500Name name = new X500Name("CN=Muster cloud simulator");
            BigInteger serial = new BigInteger(
                    1,
                    MessageDigest.getInstance("SHA-256").digest(pair.getPublic().getEncoded()),
                    0,
                    16);
            GeneralName subject =
                    new GeneralName(IPAddress.isValid(host) ? GeneralName.iPAddress : GeneralName.dNSName, host);
            byte[] certificate = new JcaX509v3CertificateBuilder(
                            name, serial, Date.from(VALID_FROM), Date.from(VALID_UNTIL), name, pair.getPublic())
                    .addExtension(Extension.basicConstraints, true, new BasicConstraints(false))
                    .addExtension(Extension.subjectAlternativeName, false, new GeneralNames(subject))
                    .build(new JcaContentSignerBuilder(rsa ? "SHA256withRSA" : "SHA256withECDSA")
                            .build(pair.getPrivate()))
                    .getEncoded();
            return new SelfSigned(
                    pem("CERTIFICATE", certificate),
                    pem("PRIVATE KEY", pair.getPrivate().getEncoded()));
        } catch (GeneralSecurityException | IOException | OperatorCreationException e) {
            throw new IllegalStateException("Cannot make a certificate for " + host, e);
        }
    }

    /** The one that the file holds for this host. Failing that a new one, which the file then holds. */
    public static SelfSigned keptIn(Path file, String host) {
        String heading = "For " + host + "\n";
        try {
            String kept = Files.exists(file) ? Files.readString(file) : "";
            int keyAt = kept.indexOf(KEY_START);
            if (kept.startsWith(heading) && keyAt > 0) {
                return new SelfSigned(kept.substring(heading.length(), keyAt), kept.substring(keyAt));
            }
            SelfSigned made = generate(host, "EC");
            // A temporary file is readable by its owner alone.
            Path fresh = Files.createTempFile(file.toAbsolutePath().getParent(), "tls", ".new");
            Files.move(
                    Files.writeString(fresh, heading + made.certificate() + made.key()),
                    file,
                    StandardCopyOption.ATOMIC_MOVE);
            return made;
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot use " + file + ": " + e.getMessage(), e);
        }
    }

    public static X509Certificate parse(String pem) throws CertificateException {
        return (X509Certificate) CertificateFactory.getInstance("X.509")
                .generateCertificate(new ByteArrayInputStream(pem.getBytes(UTF_8)));
    }

    /** A PKCS#12 store with the key and its certificate. */
    public KeyStore keyStore(char[] password) throws GeneralSecurityException, IOException {
        return keyStore("PKCS12", password);
    }

    private KeyStore keyStore(String type, char[] password) throws GeneralSecurityException, IOException {
        X509Certificate parsed = parse(certificate);
        byte[] encoded = Base64.getMimeDecoder().decode(key.replaceAll("-----[A-Z ]+-----", ""));
        PrivateKey privateKey = KeyFactory.getInstance(parsed.getPublicKey().getAlgorithm())
                .generatePrivate(new PKCS8EncodedKeySpec(encoded));
        KeyStore store = KeyStore.getInstance(type);
        store.load(null, null);
        store.setKeyEntry("key", privateKey, password, new Certificate[] {parsed});
        return store;
    }

    public SSLContext serverContext() {
        try {
            char[] password = new char[0];
            KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            // PKCS#12 would spend much of the start on encrypting a key that never leaves memory.
            keys.init(keyStore("JKS", password), password);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(keys.getKeyManagers(), null, null);
            return context;
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException("The simulator's TLS key cannot be used: " + e.getMessage(), e);
        }
    }

    private static String pem(String label, byte[] content) {
        String lines = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(content);
        return "-----BEGIN " + label + "-----\n" + lines + "\n-----END " + label + "-----\n";
    }

    @Override
    public String toString() {
        return certificate;
    }
}
