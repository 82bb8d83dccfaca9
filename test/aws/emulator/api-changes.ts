/**
 * Plays CloudFormation on an HTTP API, with the faults that other projects report of the real one. `update` takes the
 * stack of one release after another, and throws where the deploy could fail.
 */
export function emptyApi() {
  let routeKeys = new Set();
  /** A stage keeps a route's settings even when a template no longer has them. */
  const settings = {};

  function update(stack) {
    const routes = stack.all("ApiGatewayV2::Route");
    const [stage] = stack.all("ApiGatewayV2::Stage");
    const changes = [...routes.filter(({ RouteKey }) => !routeKeys.has(RouteKey)), stage];
    const waitsFor = dependencies([...routes, stage]);
    for (const [at, one] of changes.entries()) {
      const rival = changes.slice(at + 1).find(({ id }) => !waitsFor(id).has(one.id) && !waitsFor(one.id).has(id));
      if (rival) throw new Error(`Concurrent modification: ${one.id} and ${rival.id}`);
    }
    Object.assign(settings, stage.RouteSettings);
    const made = routes.filter(({ id }) => waitsFor(stage.id).has(id)).map(({ RouteKey }) => RouteKey);
    const lost = Object.keys(settings).find((key) => !routeKeys.has(key) && !made.includes(key));
    if (lost) throw new Error(`Unable to find Route by key ${lost}`);
    // What a template has dropped is deleted last.
    routeKeys = new Set(routes.map(({ RouteKey }) => RouteKey));
  }
  return { update, settings };
}

function dependencies(resources) {
  const direct = new Map(resources.map(({ id, DependsOn = [] }) => [id, DependsOn]));
  return (id) => {
    const all = new Set(direct.get(id));
    for (const each of all) for (const next of direct.get(each) ?? []) all.add(next);
    return all;
  };
}
