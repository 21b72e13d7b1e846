# The site and the npm package, in Node and two browsers.
need nginx-light firefox-esr "${FONT_PACKAGES[@]}"
command -v "${CHROMIUM:-chromium}" >/dev/null || need chromium
need_node
need_oldest_rust
need_workspace

step "Building"
xtask web
xtask npm

step "Lints and types"
npx eslint
npx tsc

export WORMCAST=target/debug/wormcast
step "Node and Chromium"
node --test --test-concurrency=1 tests/*.test.js

step "Firefox"
BROWSER=firefox node --test --test-concurrency=1 tests/habits.test.js tests/keeping.test.js
