# Gives the targets wormcast::wormcast, which is static, and wormcast::shared.
if(TARGET wormcast::wormcast)
  return()
endif()
get_filename_component(_wormcast "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

add_library(wormcast::wormcast STATIC IMPORTED)
set_target_properties(wormcast::wormcast PROPERTIES
  IMPORTED_LOCATION "${_wormcast}/lib/@STATIC@"
  INTERFACE_INCLUDE_DIRECTORIES "${_wormcast}/include"
  INTERFACE_LINK_LIBRARIES "@SYSTEM_LIBRARIES@")

add_library(wormcast::shared SHARED IMPORTED)
set_target_properties(wormcast::shared PROPERTIES
  IMPORTED_LOCATION "${_wormcast}/lib/@SHARED@"
  IMPORTED_IMPLIB "${_wormcast}/lib/@IMPORT@"
  INTERFACE_INCLUDE_DIRECTORIES "${_wormcast}/include")
unset(_wormcast)
