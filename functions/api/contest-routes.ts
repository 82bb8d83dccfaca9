const C = "/v1/contests/{contest}";
const P = `${C}/phases/{phase}` as const;
const T = `${C}/participants/{participant}` as const;
const MY_C = "/v1/my/contests/{contest}";
const MY_P = `${MY_C}/phases/{phase}` as const;

export const CONTEST_ROUTES = [
  // The routes that anyone can call have a low rate, which strangers can use up. These copies of them need a token.
  { method: "GET", path: "/v1/my/role", role: "member" },
  { method: "GET", path: "/v1/my/contests", role: "member" },
  { method: "GET", path: MY_C, role: "member" },
  { method: "GET", path: `${MY_P}/leaderboard`, role: "member" },
  { method: "GET", path: `${MY_P}/results`, role: "member" },

  { method: "GET", path: "/v1/contests", role: "anyone" },
  { method: "GET", path: C, role: "anyone" },
  { method: "PUT", path: C, role: "admin" },
  { method: "GET", path: `${C}/log`, role: "reader" },
  { method: "POST", path: `${C}/invitation`, role: "admin" },
  { method: "DELETE", path: `${C}/invitation`, role: "admin" },
  { method: "POST", path: `${C}/participants`, role: "anyone" },
  { method: "GET", path: `${C}/participants`, role: "reader" },
  { method: "POST", path: T, role: "admin" },
  { method: "POST", path: `${T}/members`, role: "admin" },
  { method: "DELETE", path: `${T}/members/{member}`, role: "admin" },
  { method: "PUT", path: `${P}/grants/{participant}`, role: "admin" },
  { method: "GET", path: `${P}/input`, role: "member" },
  { method: "POST", path: `${P}/uploads`, role: "participant" },
  { method: "POST", path: `${P}/check`, role: "participant" },
  { method: "POST", path: `${P}/submissions`, role: "participant" },
  { method: "GET", path: `${P}/submissions`, role: "member" },
  { method: "GET", path: `${P}/submissions/{id}`, role: "member" },
  { method: "POST", path: `${P}/submissions/{id}/choose`, role: "participant" },
  { method: "POST", path: `${P}/submissions/{id}/withdraw`, role: "member" },
  { method: "GET", path: `${P}/leaderboard`, role: "anyone" },
  { method: "POST", path: `${P}/publish`, role: "admin" },
  { method: "GET", path: `${P}/results`, role: "anyone" },
  { method: "POST", path: `${P}/archive`, role: "admin" },
  { method: "GET", path: `${P}/archive`, role: "admin" },
  { method: "GET", path: `${P}/suspects`, role: "reader" },
  { method: "PUT", path: `${P}/suspects/{id}`, role: "admin" },
  { method: "GET", path: `${P}/corrections`, role: "reader" },
] as const;
