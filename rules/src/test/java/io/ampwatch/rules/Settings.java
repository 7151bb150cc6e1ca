package io.ampwatch.rules;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.ampwatch.rules.policy.ThresholdSettings;
import java.util.Map;

/** Entries of {@code thresholds}, as a configuration file would give them. */
public final class Settings {
    private Settings() {}

    public static ThresholdSettings of(Map<String, Object> keys) {
        return new ObjectMapper().convertValue(keys, ThresholdSettings.class);
    }
}
