// Swagger UI, which fills in the id of the last game or match dealt wherever a route needs one.

const ui = SwaggerUIBundle({
  url: "openapi.json",
  dom_id: "#swagger",
  deepLinking: true,
  defaultModelsExpandDepth: 0,
  validatorUrl: null,
  responseInterceptor(response) {
    if (response.status === 201) fillInId(response.headers.location);
    return response;
  },
});

function fillInId(location) {
  const [, kind, id] = location.split("/");
  for (const [path, methods] of Object.entries(ui.specSelectors.specJson().get("paths").toJS())) {
    if (!path.startsWith(`/${kind}/{id}`)) continue;
    for (const method of Object.keys(methods)) ui.specActions.changeParam([path, method], "id", "path", id);
  }
}
