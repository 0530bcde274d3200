package io.muster.simulator.openstack.glance;

import io.muster.simulator.cloud.Site;
import io.muster.simulator.http.Refusal;
import io.muster.simulator.store.Table;
import java.util.Optional;
import java.util.stream.Stream;

/** The images that exist. */
public final class Images {
    private final Table<Image> images;

    public Images(Site site) {
        images = site.store().table("images", Image.class);
    }

    public Image put(Image image) {
        return images.put(image.id(), image);
    }

    public Optional<Image> find(String id) {
        return images.find(id);
    }

    Image get(String id) {
        return find(id).orElseThrow(() -> new Refusal(404, "No image found with ID " + id));
    }

    public Stream<Image> all() {
        return images.oldestFirst();
    }

    /** Servers that run from the image do not stop this. */
    public Image delete(String id) {
        Image image = get(id);
        images.remove(id);
        return image;
    }
}
