hunch_layer(base LIBRARIES Boost::headers ICU::uc TBB::tbb PkgConfig::XxHash)
target_compile_features(hunch_base PUBLIC cxx_std_20)
target_compile_definitions(hunch_base PRIVATE HUNCH_VERSION="${PROJECT_VERSION}")
target_include_directories(hunch_base PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>
                                             $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/hunch>)
target_link_libraries(hunch_base PUBLIC fmt::fmt nlohmann_json::nlohmann_json tl::expected)
if(WIN32)
  target_link_libraries(hunch_base INTERFACE $<TARGET_OBJECTS:hunch_manifest>)
  add_dependencies(hunch_base hunch_manifest)
endif()

hunch_layer(numerics ABOVE base LIBRARIES Eigen3::Eigen hwy::hwy PkgConfig::Graphviz)

hunch_layer(table ABOVE numerics
            LIBRARIES EXPAT::EXPAT PkgConfig::FreeXL PkgConfig::Zip pugixml::pugixml)
target_link_libraries(hunch_table PRIVATE ${HUNCH_READSTAT_LIBRARY})

hunch_layer(cases ABOVE table LIBRARIES Boost::headers Eigen3::Eigen)

hunch_layer(bayesnet ABOVE cases LIBRARIES hwy::hwy ICU::i18n pugixml::pugixml)

hunch_layer(figure ABOVE table)

hunch_layer(knowledge ABOVE bayesnet figure LIBRARIES Eigen3::Eigen)

hunch_layer(mlp ABOVE knowledge LIBRARIES Eigen3::Eigen hwy::hwy)

hunch_layer(prior ABOVE mlp LIBRARIES Eigen3::Eigen)

hunch_layer(learning ABOVE prior LIBRARIES Boost::headers Eigen3::Eigen)

hunch_layer(learners ABOVE learning LIBRARIES Eigen3::Eigen hwy::hwy PkgConfig::XGBoost ${HUNCH_SVM_LIBRARY})

hunch_layer(evaluation ABOVE learners LIBRARIES Eigen3::Eigen)

hunch_layer(project ABOVE evaluation)

hunch_layer(workflow ABOVE project)

hunch_layer(report ABOVE workflow LIBRARIES pugixml::pugixml)

add_library(hunch_core INTERFACE)
target_link_libraries(hunch_core INTERFACE hunch_report)
add_library(Hunch::core ALIAS hunch_core)
