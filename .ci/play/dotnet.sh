#!/usr/bin/env bash
# Runs C# programs on what `cargo xtask dotnet` built, away from the checkout. The analysers' warnings are errors.
set -euo pipefail
checkout=$PWD
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
export NUGET_PACKAGES=$folder/packages
cd "$folder"
echo "<configuration><packageSources><clear/><add key='own' value='$checkout/target/dotnet'/></packageSources></configuration>" >nuget.config

# Usage: project NAME SOURCE...
project() {
  dotnet new console --no-restore --no-update-check --output "$1" >/dev/null
  rm "$1/Program.cs"
  cp "${@:2}" "$1"
}

# Usage: run NAME [OPTION...]
run() {
  dotnet build "$1" --verbosity quiet -warnaserror --output "$1/out" "${@:2}" >&2
  dotnet "$1/out/$1.dll"
}

cp "$checkout"/tests/languages/*.cs .
sed -n '/^```csharp/,/^```$/{/^```/!p}' "$checkout/docs/dotnet.md" >Manual.cs
for program in Barrage Manual WrapperTests; do
  project $program $program.cs
  dotnet add $program package Wormcast --version '*' --no-restore >/dev/null
done
run Barrage | diff "$checkout/tests/languages/barrage.checksum" -
run Manual
# It passes null on purpose.
run WrapperTests -p:Nullable=disable

echo "Unity's files, compiled into a program"
project Sources "$checkout"/target/dotnet/unity/Runtime/*.cs "$checkout/tests/languages/Barrage.cs"
LD_LIBRARY_PATH=$checkout/target/dotnet/unity/Plugins/linux-x64 run Sources -p:AllowUnsafeBlocks=true |
  diff "$checkout/tests/languages/barrage.checksum" -
