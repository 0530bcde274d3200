package io.muster.web;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.muster.core.json.Json;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;

final class Mappers {
    private Mappers() {}

    /** HTTP speaks the same JSON as the topics. */
    @Produces
    @Singleton
    static ObjectMapper mapper() {
        return Json.MAPPER;
    }
}
