#!/bin/sh
# Gives each service a role and a database. PostgreSQL's image runs this once, on an empty volume.
set -eu

for service in request provisioner classifier status; do
  password=$(cat "/secrets/$service/secret")
  psql --quiet --no-psqlrc --set ON_ERROR_STOP=1 --username postgres <<SQL
SET log_min_error_statement = panic;
CREATE ROLE $service LOGIN PASSWORD '$password';
CREATE DATABASE $service OWNER $service;
REVOKE ALL ON DATABASE $service FROM PUBLIC;
SQL
done
