package io.muster.simulator.cloud;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.simulator.control.Setting;
import io.muster.simulator.http.Json;
import io.muster.simulator.store.Store;
import io.muster.simulator.store.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A cloud's current settings. */
public final class Settings {
    private final Map<String, Setting<?>> known = new TreeMap<>();
    private final Table<JsonNode> changed;

    Settings(Store store, List<Setting<?>> settings) {
        settings.forEach(setting -> known.put(setting.name(), setting));
        changed = store.table("settings", JsonNode.class);
    }

    public <T> T get(Setting<T> setting) {
        return changed.find(setting.name()).map(setting::read).orElse(setting.initial());
    }

    /** Whether this total is more than the quota allows. */
    public boolean exceeds(Setting<Integer> quota, long total) {
        int limit = get(quota);
        return limit != Setting.UNLIMITED && total > limit;
    }

    ObjectNode all() {
        ObjectNode all = Json.object();
        known.forEach((name, setting) -> all.set(name, Json.tree(get(setting))));
        return all;
    }

    void change(ObjectNode changes) {
        Map<String, JsonNode> checked = new HashMap<>();
        for (Map.Entry<String, JsonNode> change : changes.properties()) {
            Setting<?> setting = known.get(change.getKey());
            if (setting == null) {
                throw new IllegalArgumentException(
                        "There is no setting " + change.getKey() + "; there are " + known.keySet());
            }
            checked.put(setting.name(), Json.tree(setting.read(change.getValue())));
        }
        checked.forEach(changed::put);
    }
}
