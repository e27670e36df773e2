// Starts Swagger UI at /docs.

/**
 * All three credentials go in one header, where Swagger UI would let the last overwrite the rest.
 * This gives it only the narrowest of those that have been entered and that fit the request.
 */
function oneCredential(execute) {
  return (request) => {
    const { operation, parameters, pathName, securities } = request;
    const headers = ["header.Parlour-Seat", "header.Parlour-View"];
    const isForTheApp = headers.some((header) => parameters[header]);
    const fits = {
      seatToken: !isForTheApp && pathName.includes("{match_id}"),
      playerToken: !isForTheApp,
      appKey: true,
    };
    const entered = securities.authorized ?? {};
    const taken = operation.toJS().security.flatMap(Object.keys);
    const usable = taken.filter((name) => entered[name]);
    const chosen = usable.find((name) => fits[name]) ?? (isForTheApp && usable[0]);
    const authorized = chosen ? { [chosen]: entered[chosen] } : {};
    return execute({ ...request, securities: { ...securities, authorized } });
  };
}

SwaggerUIBundle({
  url: document.getElementById("reference").dataset.contract,
  dom_id: "#reference",
  deepLinking: true,
  validatorUrl: null,
  plugins: [() => ({ statePlugins: { spec: { wrapActions: { executeRequest: oneCredential } } } })],
});
