// An argument's proto-role properties, and the features behind each.

function propertyRow(name, chance, found) {
  const isTrue = found ? chance >= found.threshold : chance >= 0.5;
  const weighed = { ...found, contributions: found?.contributions.toSorted((one, other) => Math.abs(other.weight) - Math.abs(one.weight)) };
  // The features are those of the answer with every constraint on, so they are shown only while it stands.
  const label = found?.probability === chance ? folding(`property-${name}`, false, name, weights(`all-${name}`, weighed, "property")) : name;
  const needed = found && `${(100 * found.threshold).toFixed(decimalsApart(100 * chance, 100 * found.threshold))}%`;
  const decision = found && [isTrue ? "yes " : "no ", quiet(`${isTrue ? "≥" : "<"} ${needed}`)];
  return make("tr", {}, cell(label), bar(chance, isTrue ? "" : "faint"), figure(percent(chance, found?.threshold)), figure(decision));
}

function protoRoles(verb, argument) {
  const explained = argument && atSpan(verb.proto_roles, argument.spans[0]);
  const rows = Object.entries(argument?.properties ?? {}).sort((one, other) => other[1] - one[1]).map(([name, chance]) =>
    propertyRow(name, chance, explained?.properties.find((found) => found.name === name)));
  const stands = explained?.properties.every(({ name, probability }) => argument.properties[name] === probability);
  const scores = stands && explained.proto_agent !== null && explained.proto_patient !== null &&
    quiet(` Proto-Agent ${explained.proto_agent.toFixed(2)}, Proto-Patient ${explained.proto_patient.toFixed(2)}`);
  return rows.length > 0 && folding("proto-roles", isWide(), ["Proto-role properties", scores],
    remark("Each is a model’s guess. A claim about a real person needs human review. Open one to see its features."),
    table([], rows, { id: "properties" }));
}
