package io.muster.core.spec;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;

/** What one cloud alone has. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "cloud")
@JsonSubTypes({@JsonSubTypes.Type(value = OpenStackOptions.class, name = "openstack")})
public sealed interface CloudOptions permits OpenStackOptions {
    CloudKind kind();
}
