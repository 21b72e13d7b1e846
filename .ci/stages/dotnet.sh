# The NuGet package, installed into empty projects.
need_program dotnet lib/dotnet dotnet-sdk=8 dotnet=8
need_oldest_rust
need_workspace
export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
export DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 MSBUILDDISABLENODEREUSE=1 UseSharedCompilation=false
xtask dotnet
without_rust bash .ci/play/dotnet.sh
