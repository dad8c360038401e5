import { env } from "node:process";

export default {
  title: "Driftlens in Docusaurus",
  url: "http://localhost",
  baseUrl: "/",
  scripts: [{ src: env.EMBED_SCRIPT, defer: true }],
  themes: ["@docusaurus/theme-classic"],
  plugins: [["@docusaurus/plugin-content-docs", { routeBasePath: "/" }]],
  themeConfig: { navbar: { title: "Docs" } },
};
