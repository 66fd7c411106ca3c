import process from "node:process";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig(({ command }) => ({
  base: "./",
  plugins: [react()],
  logLevel: command === "build" ? "warn" : "info",
  build: {
    outDir: "target/classes/META-INF/resources",
    // No data: addresses, so that the page works under a strict content security policy.
    assetsInlineLimit: 0,
    // One small style sheet, so that no view looks different for the views opened before it.
    cssCodeSplit: false,
    license: { fileName: "licenses.md" },
  },
  server: { proxy: { "/api": process.env.WEIR_URL ?? "http://127.0.0.1:8080" } },
  test: { include: ["src/**/*.test.{ts,tsx}"] },
}));
