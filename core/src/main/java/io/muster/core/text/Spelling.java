package io.muster.core.text;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.text.similarity.LevenshteinDistance;

public final class Spelling {
    private static final LevenshteinDistance DISTANCE = new LevenshteinDistance(2);

    /** What clouds and other tools call Muster's keys. */
    private static final Map<String, List<String>> OTHER_NAMES = Map.of(
            "labels", List.of("tags", "metadata", "annotations"),
            "size", List.of("flavor", "flavour", "flavorname", "instancetype", "vmsize", "machinetype"),
            "image", List.of("ami", "imageid", "imagename", "series", "distroseries"),
            "sshKey", List.of("keyname", "keypair", "publickey"),
            "network", List.of("subnet", "subnets", "subnetid"),
            "zone", List.of("az", "availabilityzone"),
            "count", List.of("replicas", "instances"),
            "userData", List.of("cloudinit", "cloudconfig", "customdata"),
            "volumes", List.of("disks", "datadisks"),
            "publicIp", List.of("floatingip", "elasticip"));

    private Spelling() {}

    /** Like {@link #hint}, for a key of a file. */
    public static String hintForKey(String typed, Collection<String> known) {
        return known.stream()
                .filter(key -> OTHER_NAMES.getOrDefault(key, List.of()).contains(bare(typed)))
                .findFirst()
                .map(Spelling::didYouMean)
                .orElseGet(() -> hint(typed, known));
    }

    /** The end of a message about an unknown word: the likely meant one, or failing that, all that are known. */
    public static String hint(String typed, Collection<String> known) {
        List<String> sorted = known.stream().sorted().toList();
        return sorted.stream()
                .filter(each -> isSlip(typed, each))
                .min(Comparator.comparingInt(each -> distance(typed, each)))
                .map(Spelling::didYouMean)
                .orElseGet(() -> sorted.isEmpty() ? "" : "; known are " + Texts.line(String.join(", ", sorted), 400));
    }

    private static String didYouMean(String word) {
        return "; did you mean `" + word + "`?";
    }

    /** Two changes make another word of a short one, unless they only swap its letters. */
    private static boolean isSlip(String typed, String known) {
        int distance = distance(typed, known);
        return distance == 2
                ? Math.max(typed.length(), known.length()) > 4 || Arrays.equals(letters(typed), letters(known))
                : distance >= 0;
    }

    private static int[] letters(String word) {
        return bare(word).chars().sorted().toArray();
    }

    private static int distance(String typed, String known) {
        return DISTANCE.apply(bare(typed), bare(known));
    }

    private static String bare(String word) {
        return word.toLowerCase(Locale.ROOT).replace("_", "").replace("-", "");
    }
}
