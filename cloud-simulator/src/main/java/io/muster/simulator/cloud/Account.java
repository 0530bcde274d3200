package io.muster.simulator.cloud;

import java.util.Map;

/**
 * A cloud's entry in the accounts file.
 *
 * @param files the text of the credential files that the entry names, by file name
 */
public record Account(String name, Map<String, String> entry, Map<String, String> files) {}
