# The pacer as a whole, in virtual time. It is scored as the benchmark scores it.
if(TARGET tactus_regret)
  tactus_add_test(pacing_test
    SOURCES cadence_test.cpp
            display_situations_test.cpp facts_test.cpp harm_test.cpp mailbox_test.cpp regret_test.cpp
            report_situations_test.cpp settings_test.cpp work_situations_test.cpp worlds_test.cpp
    LINK tactus_regret tactus_worlds tactus_test_support)
endif()
